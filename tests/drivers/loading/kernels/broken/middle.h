// The error is one level further down.
#include "detail/deep.h"
