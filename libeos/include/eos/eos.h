/* libeos: equation-of-state tables for a simulation's inner loop, on CPU and GPU.
 *
 * Open or create a table. Then make a model of it, and ask for states point by point
 * (<eos/state.h>); or make a plan for one question, and evaluate it in batches (eos_eval) or point
 * by point (<eos/inline.h>).
 *
 * A struct of options begins with its own size and grows only at its end, so a program keeps
 * working with a later library. Start from its _INIT macro, or zero it and set size to its sizeof.
 * The headers under detail/ are no interface, apart from the names that the public headers
 * describe. */
#ifndef EOS_EOS_H
#define EOS_EOS_H

#include "file.h"
#include "model.h"
#include "path.h"
#include "plan.h"
#include "points.h"
#include "status.h"
#include "table.h"

#endif
