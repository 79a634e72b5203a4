! The body of eos_eval, the same for both precisions. The arrays have no intent, since the plan
! decides which of them are inputs.
type(eos_plan), intent(in) :: plan
real(wp), target :: a1(..)
real(wp), dimension(..), optional, target :: a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, &
  a14, a15, a16
integer(c_int32_t), intent(out), optional, target :: flags(..)
integer(c_int32_t), intent(in), optional, target :: materials(..)
type(array_layout) :: arrays(MAX_ARRAYS + 2)
arrays = [layout_of(a1), layout_of(a2), layout_of(a3), layout_of(a4), layout_of(a5), &
          layout_of(a6), layout_of(a7), layout_of(a8), layout_of(a9), layout_of(a10), &
          layout_of(a11), layout_of(a12), layout_of(a13), layout_of(a14), layout_of(a15), &
          layout_of(a16), layout_of_integers(flags), layout_of_integers(materials)]
status = check_count(plan, arrays)
if (status == EOS_SUCCESS) status = eval_arrays(plan, arrays, element_type)
