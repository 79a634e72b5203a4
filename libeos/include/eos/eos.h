/* libeos: equation-of-state tables for a simulation's inner loop, on CPU and GPU.
 *
 * Open or create a table, make a plan for one question about it, then evaluate points in batches
 * (eos_eval) or one at a time (<eos/inline.h>). */
#ifndef EOS_EOS_H
#define EOS_EOS_H

#include "file.h"
#include "plan.h"
#include "points.h"
#include "status.h"
#include "table.h"

#endif
