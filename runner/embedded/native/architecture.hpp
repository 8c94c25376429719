#pragma once

// Lets the runtime's headers compile on their own. A harness holds one of the two files in its place.

#if defined(__aarch64__)
#include "arm.hpp"
#else
#include "x86.hpp"
#endif
