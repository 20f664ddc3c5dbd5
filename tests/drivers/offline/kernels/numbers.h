#pragma once

#define STEP 0.375f
