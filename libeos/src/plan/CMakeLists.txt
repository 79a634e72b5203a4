target_sources(eos_objects PRIVATE
  attach.c budget.c computed.c derived.c end_seams.c eval.c floors.c fluid.c fluid_block.c
  formula.c guide.c guide_column.c logs.c members.c mixture.c mixture_check.c mixture_question.c
  model.c model_open.c outputs.c outside.c pair.c pair_index.c plan.c prepare.c question.c seams.c
  slopes.c validate.c values.c xyf.c)
