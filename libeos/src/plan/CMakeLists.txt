target_sources(eos_objects PRIVATE
  attach.c axis.c block.c budget.c computed.c derived.c eval.c floors.c
  logs.c guide.c guide_column.c members.c model.c
  outputs.c plan.c
  prepare.c question.c slopes.c validate.c values.c xyf.c)
target_sources(eos_objects PRIVATE fluid.c fluid_block.c pair.c pair_index.c)
target_sources(eos_objects PRIVATE end_seams.c seams.c)
target_sources(eos_objects PRIVATE formula.c mixture.c mixture_check.c mixture_question.c)
target_sources(eos_objects PRIVATE model_open.c)
