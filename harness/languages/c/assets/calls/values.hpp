// Between the values of a spec and those of a program. It is compiled after the student's own code, in whatever standard
// the compiler has by default, so its names keep clear of a student's macros and it needs little beyond C++14.
#include <initializer_list>
#include <type_traits>

#include "calls.h"

namespace stepgrade {
template <int Level> struct rank : rank<Level - 1> {};
template <> struct rank<0> {};
template <class Type> using plain = std::remove_cv_t<std::remove_reference_t<Type>>;
template <class Type> using item_of = plain<std::remove_pointer_t<Type>>;
template <class Type> Type &some();
template <class One, class Other> constexpr bool same = std::is_same<One, Other>::value;

#define SG_TRAIT(trait, ...)                                                          \
    template <class Type, class = void> struct trait##_test : std::false_type {};     \
    template <class Type> struct trait##_test<Type, decltype((void)(__VA_ARGS__))> : std::true_type {}; \
    template <class Type> constexpr bool trait = trait##_test<Type>::value;

// Specialised for each of the program's classes and enums, from what the compiler recorded.
template <class Type> struct described {};

SG_TRAIT(is_described, described<Type>::sg_title())
SG_TRAIT(is_complete, sizeof(Type))
SG_TRAIT(is_string, some<char>() = *some<Type>().c_str(), some<Type>().assign("", 0))
SG_TRAIT(is_view, some<Type>().remove_prefix(0), Type("", 0))
SG_TRAIT(is_range, some<Type>().begin(), sizeof(typename Type::value_type))
SG_TRAIT(is_keyed, sizeof(typename Type::key_type))
SG_TRAIT(is_map, sizeof(typename Type::mapped_type))
SG_TRAIT(is_growing, some<Type>().insert(some<Type>().end(), some<typename Type::value_type>()))
SG_TRAIT(is_pair, some<Type>().first, some<Type>().second)
SG_TRAIT(is_optional, some<Type>().has_value(), *some<Type>())
SG_TRAIT(is_owner, some<Type>().get(), sizeof(typename Type::element_type))
SG_TRAIT(is_adapter, some<Type>().c.begin(), sizeof(typename Type::container_type))

// The parameter `Item grid[rows][columns]` of C, whose rows lie end to end.
template <class Item> struct grid { Item *sg_cells; };

inline sg_json *null() { return sg_new(SG_NULL); }

// The pointers that are being followed.
struct trail {
    const void *sg_pointer;
    const trail *sg_before;
    int sg_depth;
};

inline bool is_too_much() {
    static long sg_followed;
    return ++sg_followed > 200000;
}

// It is always called by its full name, so that a student's own dump is never taken for it.
template <class Type> sg_json *dump(const Type &, const trail * = nullptr);

template <class Item> sg_json *dump_items(const Item *sg_items, unsigned long sg_count, const trail *sg_way) {
    if constexpr (same<plain<Item>, char>) return sg_characters(sg_items, sg_count);
    sg_json *sg_list = sg_new(SG_ARRAY);
    for (unsigned long sg_i = 0; sg_i < sg_count; sg_i++) sg_push(sg_list, stepgrade::dump(sg_items[sg_i], sg_way));
    return sg_list;
}

template <class Type> sg_json *dump_pointer(Type *sg_pointer, const trail *sg_way) {
    using Item = plain<Type>;
    if (!sg_pointer) return null();
    if constexpr (same<Item, char>) return sg_characters(sg_pointer, 1 << 20);
    else if constexpr (std::is_void<Item>::value || std::is_function<Item>::value || !is_complete<Item>)
        return sg_other("pointer", "a pointer");
    else {
        if (!sg_readable(sg_pointer, sizeof(Item))) return sg_other("pointer", "a pointer that is not valid");
        for (const trail *sg_step = sg_way; sg_step; sg_step = sg_step->sg_before)
            if (sg_step->sg_pointer == sg_pointer) return sg_other("cycle", "a pointer back");
        trail sg_here = {sg_pointer, sg_way, sg_way ? sg_way->sg_depth + 1 : 0};
        if (sg_here.sg_depth > 30 || is_too_much()) return sg_other("pointer", "too long a chain of pointers");
        unsigned long sg_size = sg_allocated(sg_pointer);
        bool sg_is_one = std::is_polymorphic<Item>::value || (std::is_class<Item>::value && sg_size < 2 * sizeof(Item));
        if (sg_size == -1ul || sg_is_one) return stepgrade::dump(*sg_pointer, &sg_here);
        if (sg_size > 1 << 22) return sg_other("array", "an array that is too large");
        return dump_items(sg_pointer, sg_size / sizeof(Item), &sg_here);
    }
}

template <class Type> sg_json *dump_range(const Type &sg_range, const trail *sg_way) {
    sg_json *sg_list = sg_new(SG_ARRAY);
    for (const typename Type::value_type &sg_item : sg_range)
        sg_push(sg_list, is_map<Type> ? sg_sequence(stepgrade::dump(sg_item, sg_way)) : stepgrade::dump(sg_item, sg_way));
    return is_keyed<Type> ? sg_tagged(is_map<Type> ? "$map" : "$set", sg_list) : sg_list;
}

template <class Type> sg_json *dump(const Type &sg_value, const trail *sg_way) {
    using Plain = plain<Type>;
    if constexpr (same<Plain, sg_json *>) return sg_value;
    else if constexpr (same<Plain, bool>) return sg_boolean(sg_value);
    else if constexpr (same<Plain, char>) return sg_string(&sg_value, 1);
    else if constexpr (same<Plain, decltype(nullptr)>) return null();
    else if constexpr (std::is_floating_point<Plain>::value) return sg_real(sg_value, same<Plain, float>);
    else if constexpr (std::is_integral<Plain>::value)
        return sg_whole(sg_value < 0, sg_value < 0 ? 0ull - sg_value : sg_value);
    else if constexpr (std::is_enum<Plain>::value) {
        sg_json *sg_found = stepgrade::dump((long long)sg_value);
        if constexpr (is_described<Plain>)
            described<Plain>::sg_each([&](const char *sg_label, Plain sg_member) {
                if (sg_member == sg_value && sg_found->sg_is == SG_NUMBER)
                    sg_found = sg_object(described<Plain>::sg_title(), sg_tagged("name", sg_name(sg_label)));
            });
        return sg_found;
    } else if constexpr (std::is_array<Plain>::value) return dump_items(&sg_value[0], std::extent<Plain>::value, sg_way);
    else if constexpr (std::is_pointer<Plain>::value) return dump_pointer(sg_value, sg_way);
    else if constexpr (is_described<Plain>) {
        sg_json *sg_fields = sg_new(SG_RECORD);
        described<Plain>::sg_each(sg_value, [&](const char *sg_label, const auto &sg_field) {
            sg_set(sg_fields, sg_label, stepgrade::dump(sg_field, sg_way));
        });
        return sg_object(described<Plain>::sg_title(), sg_fields);
    } else if constexpr (is_string<Plain> || is_view<Plain>) return sg_string(sg_value.data(), sg_value.size());
    else if constexpr (is_range<Plain>) return dump_range(sg_value, sg_way);
    else if constexpr (is_adapter<Plain>) return dump_range(sg_value.c, sg_way);
    else if constexpr (is_pair<Plain>)
        return sg_tagged("$tuple", sg_push(sg_push(sg_new(SG_ARRAY), stepgrade::dump(sg_value.first, sg_way)), stepgrade::dump(sg_value.second, sg_way)));
    else if constexpr (is_optional<Plain>) return sg_value ? stepgrade::dump(*sg_value, sg_way) : null();
    else if constexpr (is_owner<Plain>) return dump_pointer(sg_value.get(), sg_way);
    else return sg_other("object", "a value of a type that a spec cannot write");
}

// A literal that does not fit its parameter ends the run with the function's signature.
inline void demand(bool sg_fits) {
    if (!sg_fits) sg_refuse();
}

inline sg_json *items_in(sg_json *sg_value) {
    demand(sg_sequence(sg_value));
    return sg_sequence(sg_value);
}

template <class Type> constexpr bool can_make = is_complete<Type> && std::is_default_constructible<Type>::value;
template <class Type> void load(Type &, sg_json *);

// C has no `new` to link with.
template <class Item> Item *make(unsigned long sg_count) {
    if constexpr (std::is_trivial<Item>::value) return (Item *)sg_allocate(sg_count, sizeof(Item));
    else return new Item[sg_count]();
}

// A string has room to grow, as strcat needs.
constexpr unsigned long spare_characters = 4096;

template <class Item> unsigned long count_for(sg_json *sg_value) {
    if (sizeof(Item) == 1 && sg_value->sg_is == SG_STRING) return sg_value->sg_count + spare_characters;
    return sg_value->sg_is == SG_ARRAY ? sg_value->sg_count + same<Item, char> : 1;
}

template <class Item> void load_items(Item *sg_items, unsigned long sg_room, sg_json *sg_value) {
    if constexpr (sizeof(Item) == 1 && std::is_integral<Item>::value)
        if (sg_value->sg_is == SG_STRING) {
            demand(sg_value->sg_count <= sg_room);
            for (unsigned long sg_i = 0; sg_i <= sg_value->sg_count && sg_i < sg_room; sg_i++) sg_items[sg_i] = sg_value->sg_text[sg_i];
            return;
        }
    sg_json *sg_list = items_in(sg_value);
    demand(sg_list->sg_count <= sg_room);
    for (unsigned long sg_i = 0; sg_i < sg_list->sg_count; sg_i++) load(sg_items[sg_i], sg_list->sg_items[sg_i]);
}

template <class Item> Item *load_pointed(sg_json *sg_value) {
    if constexpr (std::is_void<Item>::value || std::is_function<Item>::value || !is_complete<Item>) sg_refuse();
    else if constexpr (!can_make<Item>) sg_refuse();
    else {
        unsigned long sg_count = count_for<Item>(sg_value);
        Item *sg_items = make<Item>(sg_count);
        if (sg_count == 1 && sg_value->sg_is != SG_ARRAY) load(*sg_items, sg_value);
        else load_items(sg_items, sg_count, sg_value);
        return sg_items;
    }
}

template <class Type> void load_whole(Type &sg_place, sg_json *sg_value) {
    int sg_is_negative;
    unsigned long long sg_size;
    if (sizeof(Type) == 1 && sg_value->sg_is == SG_STRING && sg_value->sg_count == 1) return void(sg_place = *sg_value->sg_text);
    demand(sg_read_whole(sg_value, &sg_is_negative, &sg_size));
    sg_place = Type(sg_is_negative ? 0 - sg_size : sg_size);
    demand((sg_place < 0) == sg_is_negative && (sg_is_negative ? 0ull - sg_place : 0ull + sg_place) == sg_size);
}

template <class Type> void load_enum(Type &sg_place, sg_json *sg_value) {
    sg_json *sg_wanted = sg_part(sg_value, "name") ?: sg_value;
    long long sg_number = 0;
    bool sg_is_named = false;
    if constexpr (is_described<Type>)
        described<Type>::sg_each([&](const char *sg_label, Type sg_member) {
            if (sg_spells(sg_wanted, sg_label)) sg_number = (long long)sg_member, sg_is_named = true;
        });
    if (!sg_is_named) load(sg_number, sg_value);
    sg_place = Type(sg_number);
}

// From a map by the names of its fields, or from a tuple in their order. Fields that are not given stay as they are.
template <class Type> void load_fields(Type &sg_place, sg_json *sg_value) {
    sg_json *sg_named = sg_get(sg_value, "$map") ?: sg_get(sg_value, "fields"), *sg_given = sg_named ?: items_in(sg_value);
    unsigned long sg_used = 0;
    described<Type>::sg_each(sg_place, [&](const char *sg_label, auto &sg_field) {
        sg_json *sg_item = sg_named ? sg_part(sg_value, sg_label) : sg_used < sg_given->sg_count ? sg_given->sg_items[sg_used] : nullptr;
        if (sg_item) load(sg_field, sg_item), sg_used++;
    });
    demand(sg_used == sg_given->sg_count);
}

template <class Type> void load_range(Type &sg_place, sg_json *sg_value) {
    sg_json *sg_list = items_in(sg_value);
    sg_place.clear();
    for (unsigned long sg_i = 0; sg_i < sg_list->sg_count; sg_i++) {
        if constexpr (can_make<typename Type::value_type>) {
            typename Type::value_type sg_item{};
            if constexpr (is_map<Type>) load(const_cast<typename Type::key_type &>(sg_item.first), items_in(sg_list->sg_items[sg_i])->sg_items[0]),
                load(sg_item.second, items_in(sg_list->sg_items[sg_i])->sg_items[1]);
            else load(sg_item, sg_list->sg_items[sg_i]);
            sg_place.insert(sg_place.end(), sg_item);
        } else sg_refuse();
    }
}

template <class Type> void load(Type &sg_place, sg_json *sg_value) {
    if constexpr (std::is_const<Type>::value) sg_refuse();
    else if constexpr (std::is_integral<Type>::value) load_whole(sg_place, sg_value);
    else if constexpr (std::is_floating_point<Type>::value) {
        double sg_number;
        demand(sg_read_real(sg_value, &sg_number));
        sg_place = Type(sg_number);
    } else if constexpr (std::is_enum<Type>::value) load_enum(sg_place, sg_value);
    else if constexpr (std::is_array<Type>::value) load_items(&sg_place[0], std::extent<Type>::value, sg_value);
    else if constexpr (std::is_pointer<Type>::value)
        sg_place = sg_value->sg_is == SG_NULL ? nullptr : load_pointed<item_of<Type>>(sg_value);
    else if constexpr (is_described<Type>) load_fields(sg_place, sg_value);
    else if constexpr (is_string<Type> || is_view<Type>)
        demand(sg_value->sg_is == SG_STRING), sg_place = Type(sg_value->sg_text, sg_value->sg_count);
    else if constexpr (is_growing<Type>) load_range(sg_place, sg_value);
    else if constexpr (is_range<Type> && std::is_trivially_copyable<Type>::value)
        load_items(&*sg_place.begin(), sg_place.size(), sg_value);
    else if constexpr (is_pair<Type>) {
        sg_json *sg_both = items_in(sg_value);
        demand(sg_both->sg_count == 2);
        load(sg_place.first, sg_both->sg_items[0]), load(sg_place.second, sg_both->sg_items[1]);
    } else sg_refuse();
}
} // namespace stepgrade
