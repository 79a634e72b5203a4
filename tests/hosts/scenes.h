/* One small use of each model and solver beyond plain interpolation. They are run in every kind of
 * host, and seed the fuzzing. */
#ifndef EOS_TESTS_HOSTS_SCENES_H
#define EOS_TESTS_HOSTS_SCENES_H

#include <eos/eos.h>

enum { SCENES = 17, MODEL_SCENES = 2, PATH_SCENES = 4, SCENE_INPUTS = 4, SCENE_OUTPUTS = 11 };

/* A table is named by a formula, by "nuclear", or as one of these files. */
enum { SCENE_FILES = 3 };
extern const char *const scene_files[SCENE_FILES];
eos_table *scene_nuclear_table(void);

/* NULL for any other name. It lasts until the next call. */
const char *scene_file_text(const char *name);

typedef struct scene {
    const char *tables[2]; /* two make a mixture */
    eos_plan_options options;
    double at[SCENE_INPUTS]; /* a point that has an answer */
} scene;
extern const scene scenes[SCENES];

typedef struct model_scene {
    const char *table, *options; /* for eos_model_open */
    double at[SCENE_INPUTS];     /* rho and e */
} model_scene;
extern const model_scene model_scenes[MODEL_SCENES];

typedef struct path_scene {
    const char *table, *kind, *from, *to;
} path_scene;
extern const path_scene path_scenes[PATH_SCENES];

#endif
