#pragma once

#include "inner.h"

int twice_plus_step(int x);
