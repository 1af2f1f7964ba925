// Passes a statement's arguments to a function, with the types that the function declares. See calls/statements.ts.
#include "values.hpp"

namespace stepgrade {
// A literal, or a variable of the call that was given one. It has no type until a function takes it. From then on it
// lives in a value of that type, where the function can change it.
struct untyped {
    sg_json *sg_given;
    void *sg_storage;
    sg_json *(*sg_reader)(void *, sg_json *);

    sg_json *sg_now() const { return sg_storage ? sg_reader(sg_storage, sg_given) : sg_given; }
    bool sg_is_kept_for(sg_json *(*sg_wanted)(void *, sg_json *)) const { return sg_reader == sg_wanted; }

    template <class Type, class Maker> Type *sg_kept(sg_json *(*sg_wanted)(void *, sg_json *), Maker sg_maker) {
        if (sg_is_kept_for(sg_wanted)) return (Type *)sg_storage;
        sg_given = sg_now();
        sg_storage = sg_maker(sg_given);
        sg_reader = sg_wanted;
        return (Type *)sg_storage;
    }
};

// `Natural` is the type that a C++ programmer would give it, which decides between overloads.
template <class Natural> struct literal : untyped {
    literal(sg_json *sg_value) : untyped{sg_value, nullptr, nullptr} {}
};

// The result of a call that cannot be made, or a field that does not exist.
struct absent {};

template <class Type> constexpr bool is_untyped = std::is_base_of<untyped, Type>::value;

template <class Type> sg_json *value_of(Type &sg_value) {
    if constexpr (is_untyped<Type>) return sg_value.sg_now();
    else if constexpr (same<Type, absent>) return nullptr;
    else return stepgrade::dump(sg_value);
}

template <class Type> sg_json *read_one(void *sg_storage, sg_json *) { return stepgrade::dump(*(Type *)sg_storage); }

template <class Item> sg_json *read_many(void *sg_storage, sg_json *sg_given) {
    unsigned long sg_count = count_for<Item>(sg_given);
    if (sg_given->sg_is == SG_STRING && sg_count > 1) return sg_characters((char *)sg_storage, sg_count);
    if (sg_given->sg_is != SG_ARRAY) return stepgrade::dump(*(Item *)sg_storage);
    sg_json *sg_list = sg_new(SG_ARRAY);
    for (unsigned long sg_i = 0; sg_i < sg_given->sg_count; sg_i++) sg_push(sg_list, stepgrade::dump(((Item *)sg_storage)[sg_i]));
    return sg_list;
}

inline unsigned long width_of(sg_json *sg_rows) {
    return items_in(sg_rows)->sg_count ? sg_rows->sg_items[0]->sg_count : 0;
}

template <class Item> sg_json *read_grid(void *sg_storage, sg_json *sg_given) {
    sg_json *sg_rows = sg_new(SG_ARRAY);
    for (unsigned long sg_i = 0; sg_i < sg_given->sg_count; sg_i++)
        sg_push(sg_rows, dump_items((Item *)sg_storage + sg_i * width_of(sg_given), width_of(sg_given), nullptr));
    return sg_rows;
}

template <class Type> Type &as_one(untyped &sg_variable) {
    return *sg_variable.sg_kept<Type>(read_one<Type>, [](sg_json *sg_value) -> void * {
        if constexpr (can_make<Type>) {
            Type *sg_place = make<Type>(1);
            load(*sg_place, sg_value);
            return sg_place;
        } else sg_refuse();
    });
}

template <class Item> Item *as_pointer(untyped &sg_variable) {
    if constexpr (std::is_pointer<Item>::value) {
        // Such as the `node **head` of a list that is still empty.
        if (sg_variable.sg_is_kept_for(read_one<Item>) || sg_variable.sg_given->sg_is == SG_NULL) return &as_one<Item>(sg_variable);
    }
    if (sg_variable.sg_is_kept_for(read_one<Item *>)) return as_one<Item *>(sg_variable);
    if (sg_variable.sg_given->sg_is == SG_NULL) return nullptr;
    if constexpr (std::is_void<Item>::value || std::is_function<Item>::value || !is_complete<Item>) sg_refuse();
    else return sg_variable.sg_kept<Item>(read_many<Item>, load_pointed<Item>);
}

template <class Item> grid<Item> as_grid(untyped &sg_variable, grid<Item> *) {
    return {sg_variable.sg_kept<Item>(read_grid<Item>, [](sg_json *sg_rows) {
        unsigned long sg_width = width_of(sg_rows);
        Item *sg_cells = make<Item>(sg_rows->sg_count * sg_width);
        for (unsigned long sg_i = 0; sg_i < sg_rows->sg_count; sg_i++) load_items(sg_cells + sg_i * sg_width, sg_width, sg_rows->sg_items[sg_i]);
        return sg_cells;
    })};
}

SG_TRAIT(is_grid, some<Type>().sg_cells)

// An argument as a parameter of type `Wanted` takes it. Its address is taken, or its pointer followed, as needed.
template <class Wanted, class Given> decltype(auto) pass(Given &sg_argument) {
    using Plain = plain<Wanted>;
    constexpr bool sg_may_change = std::is_lvalue_reference<Wanted>::value && !std::is_const<std::remove_reference_t<Wanted>>::value;
    if constexpr (is_untyped<Given>) {
        if constexpr (is_grid<Plain>) return as_grid(sg_argument, (Plain *)nullptr);
        else if constexpr (sg_may_change) return as_one<Plain>(sg_argument);
        else if constexpr (std::is_pointer<Plain>::value) return Plain(as_pointer<item_of<Plain>>(sg_argument));
        else {
            untyped sg_copy = {sg_argument.sg_now(), nullptr, nullptr};
            if constexpr (std::is_rvalue_reference<Wanted>::value) return static_cast<Plain &&>(as_one<Plain>(sg_copy));
            else return as_one<Plain>(sg_copy);
        }
    } else if constexpr (std::is_convertible<Given &, Wanted>::value) return sg_argument;
    else if constexpr (std::is_convertible<Given *, Wanted>::value) return &sg_argument;
    else if constexpr (std::is_convertible<std::add_lvalue_reference_t<std::remove_pointer_t<Given>>, Wanted>::value) return *sg_argument;
    else if constexpr (is_grid<Plain> && std::is_array<Given>::value) return Plain{(decltype(Plain::sg_cells))sg_argument};
    else return absent();
}

// The object whose member is meant: for a pointer, what it points to.
template <class Type> decltype(auto) object(Type &sg_value) {
    if constexpr (std::is_pointer<Type>::value && std::is_class<std::remove_pointer_t<Type>>::value) return *sg_value;
    else if constexpr (is_owner<Type>) return *sg_value.get();
    else return sg_value;
}

template <class Type> Type &natural(Type &sg_value) { return sg_value; }
template <class Natural> Natural &natural(literal<Natural> &sg_value) { return as_one<Natural>(sg_value); }

// A literal that becomes any type of its kind.
template <class Natural> struct adaptable {
    untyped &sg_variable;
    template <class Type> static constexpr bool sg_suits =
        std::is_arithmetic<Natural>::value ? std::is_arithmetic<Type>::value || std::is_enum<Type>::value
        : is_string<Natural> ? is_string<Type> || is_view<Type> || same<Type, char> || std::is_enum<Type>::value
                             : !is_string<Type> && (is_growing<Type> || is_pair<Type> || (same<Natural, absent> && is_described<Type>));
    template <class Type, std::enable_if_t<sg_suits<plain<Type>>, int> = 0> operator Type &() const { return as_one<plain<Type>>(sg_variable); }
    template <class Item> operator Item *() const { return as_pointer<plain<Item>>(sg_variable); }
};

template <class Type> Type &adapted(Type &sg_value) { return sg_value; }
template <class Natural> adaptable<Natural> adapted(literal<Natural> &sg_value) { return {sg_value}; }

// The parameters of a function that has only one form.
template <class... Types> struct types {};
template <class Later, class Result, class... Wanted> types<Wanted...> parameters(Later, Result (*)(Wanted...));
template <class Later, class Result, class Class, class... Wanted> types<Wanted...> parameters(Later, Result (Class::*)(Wanted...));
template <class Later, class Result, class Class, class... Wanted> types<Wanted...> parameters(Later, Result (Class::*)(Wanted...) const);

// Pairs each argument with its parameter. Parameters that are left over may have defaults.
template <class Done, class Wanted, class Given> struct paired {};
template <class... Done, class... Wanted> struct paired<types<Done...>, types<Wanted...>, types<>> {
    template <class Caller, class Self, class... Given>
    static auto sg_call(Caller sg_caller, Self &sg_self, Given &...sg_arguments) -> decltype(sg_caller(sg_self, pass<Done>(sg_arguments)...)) {
        return sg_caller(sg_self, pass<Done>(sg_arguments)...);
    }
};
template <class... Done, class Next, class... Wanted, class First, class... Given>
struct paired<types<Done...>, types<Next, Wanted...>, types<First, Given...>> : paired<types<Done..., Next>, types<Wanted...>, types<Given...>> {};

#define SG_RETURN(...) ->decltype(__VA_ARGS__) { return __VA_ARGS__; }
#define SG_WAY(level, ...)                                              \
    template <class Finder, class Caller, class Self, class... Given>   \
    auto attempt(rank<level>, Finder sg_finder, Caller sg_caller, Self &sg_self, Given &...sg_arguments) SG_RETURN(__VA_ARGS__)

// The ways to make a call, the best first.
SG_WAY(3, paired<types<>, decltype(sg_finder(sg_self)), types<Given...>>::sg_call(sg_caller, sg_self, sg_arguments...))
SG_WAY(2, sg_caller(sg_self, natural(sg_arguments)...))
SG_WAY(1, sg_caller(sg_self, adapted(sg_arguments)...))
SG_WAY(0, (sg_refuse(), absent()))

// What a statement gives, kept to the end of the run. An object that is given by reference stays where it is.
template <class Action> auto *keep(Action sg_action) {
    using Result = decltype(sg_action());
    using Plain = plain<Result>;
    if constexpr (std::is_void<Result>::value) return sg_action(), keep([] { return literal<absent>(null()); });
    else if constexpr (std::is_lvalue_reference<Result>::value && !std::is_scalar<Plain>::value && !is_string<Plain>)
        return &sg_action();
    else if constexpr (std::is_trivially_copyable<Plain>::value) {
        Plain sg_result = sg_action();
        return (Plain *)__builtin_memcpy(sg_allocate(1, sizeof(Plain)), (const void *)&sg_result, sizeof(Plain));
    } else return new Plain(sg_action());
}

template <class Class, class... Given> auto construct(rank<1>, Given &&...sg_arguments) SG_RETURN(new Class(static_cast<Given &&>(sg_arguments)...))
template <class Class, class... Given> auto construct(rank<0>, Given &&...sg_arguments) SG_RETURN(new Class{static_cast<Given &&>(sg_arguments)...})

// As `auto q = p` does. An array cannot be copied, so its value is.
template <class Type> auto copy(Type &sg_value) {
    if constexpr (is_untyped<Type>) return Type(sg_value.sg_now());
    else if constexpr (std::is_array<Type>::value) return literal<absent>(stepgrade::dump(sg_value));
    else return sg_value;
}

// A variable whose statement threw was never made.
template <class Type> Type &held(Type *sg_variable) {
    demand(sg_variable);
    return *sg_variable;
}

template <class Type> sg_json *value_at(Type *sg_variable) { return sg_variable ? value_of(*sg_variable) : nullptr; }

template <class Place, class Given> void assign(Place &sg_place, Given &sg_value) {
    if constexpr (is_untyped<Given>) load(sg_place, sg_value.sg_now());
    else sg_place = pass<Place>(sg_value);
}

template <class Getter, class Self> auto field(rank<1>, Getter sg_getter, Self &sg_self) SG_RETURN(sg_getter(sg_self))
template <class Getter, class Self> absent &field(rank<0>, Getter, Self &) { sg_refuse(); }

template <class Type> auto length(rank<3>, Type &sg_value) SG_RETURN(+sg_value.size())
template <class Type> auto length(rank<2>, Type &sg_value) SG_RETURN(+sg_value.length())
template <class Type> unsigned long length(rank<0>, Type &sg_value) {
    sg_json *sg_whole = value_of(sg_value);
    demand(sg_whole);
    return (sg_whole->sg_is == SG_STRING ? sg_whole : items_in(sg_whole))->sg_count;
}
} // namespace stepgrade

// Each is a lambda that depends on its first parameter, so that a call which does not fit is no compile error.
#define SG_FINDER(...) [](auto &sg_self) -> decltype(stepgrade::parameters(&sg_self, __VA_ARGS__)) { return {}; }
#define SG_CALLER(...) [](auto &sg_self, auto &&...sg_arguments) SG_RETURN(__VA_ARGS__)
#define SG_ARGUMENTS static_cast<decltype(sg_arguments)>(sg_arguments)...
#define SG_FIELD(owner, member) \
    stepgrade::field(stepgrade::rank<1>(), [](auto &sg_self) SG_RETURN((sg_self.member)), stepgrade::object(owner))
