// The headers in this folder stand in for Athena++'s, and declare only what the adapter uses.
#pragma once

#include <stdexcept>

using Real = double;
#define ATHENA_ERROR(stream) throw std::runtime_error((stream).str())
