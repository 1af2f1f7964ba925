// The library's own algorithms must draw with its own distribution, and not with the one of ../random.
#pragma GCC system_header
#pragma push_macro("uniform_int_distribution")
#undef uniform_int_distribution
#include_next <bits/stl_algo.h>
#pragma pop_macro("uniform_int_distribution")
