// What only C++ has: exceptions, and printing an object.
#include <cxxabi.h>
#include <exception>
#include <sstream>
#include <string>
#include <typeinfo>
#include <vector>

#include "calls.hpp"

namespace stepgrade {
inline std::string short_name(const std::type_info &sg_type) {
    const char *sg_spelt = abi::__cxa_demangle(sg_type.name(), nullptr, nullptr, nullptr);
    std::string sg_full = sg_spelt ? sg_spelt : sg_type.name();
    sg_full = sg_full.substr(0, sg_full.find_first_of("<["));
    return sg_full == "std::__cxx11::basic_string" ? "string" : sg_full.substr(sg_full.rfind(':') + 1);
}

inline void add_bases(sg_json *sg_bases, const std::type_info &sg_type) {
    auto sg_add = [&](const std::type_info &sg_base) {
        sg_push(sg_bases, sg_name(short_name(sg_base).c_str()));
        add_bases(sg_bases, sg_base);
    };
    if (auto sg_one = dynamic_cast<const abi::__si_class_type_info *>(&sg_type)) sg_add(*sg_one->__base_type);
    if (auto sg_many = dynamic_cast<const abi::__vmi_class_type_info *>(&sg_type))
        for (unsigned sg_i = 0; sg_i < sg_many->__base_count; sg_i++) sg_add(*sg_many->__base_info[sg_i].__base_type);
}

// The exception that is being handled.
inline sg_json *thrown() {
    std::string sg_message;
    try {
        throw;
    } catch (const std::exception &sg_error) {
        sg_message = sg_error.what();
    } catch (const std::string &sg_text) {
        sg_message = sg_text;
    } catch (const char *sg_text) {
        sg_message = sg_text;
    } catch (...) {
    }
    const std::type_info &sg_type = *abi::__cxa_current_exception_type();
    sg_json *sg_bases = sg_new(SG_ARRAY), *sg_raised = sg_tagged("error", sg_name(short_name(sg_type).c_str()));
    add_bases(sg_bases, sg_type);
    return sg_set(sg_set(sg_raised, "bases", sg_bases), "message", sg_name(sg_message.c_str()));
}

template <class Action> auto guarded(sg_json *&sg_raised, Action sg_action) -> decltype(keep(sg_action)) {
    try {
        return keep(sg_action);
    } catch (...) {
        sg_raised = thrown();
        return nullptr;
    }
}

template <class Type> auto text(rank<3>, Type &sg_value) -> decltype(some<std::ostream>() << sg_value, std::string()) {
    std::ostringstream sg_out;
    static_cast<std::ostream &>(sg_out) << sg_value;
    return sg_out.str();
}
template <class Type> auto text(rank<2>, Type &sg_value) SG_RETURN(std::string(sg_value.to_string()))
template <class Type> auto text(rank<1>, Type &sg_value) SG_RETURN(std::string(sg_value.toString()))
template <class Type> std::string text(rank<0>, Type &) { sg_refuse(); }
} // namespace stepgrade
