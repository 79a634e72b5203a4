! Models, and the states of a material. Any number of threads may share a model.
module libeos_model
  use libeos_c
  use libeos_plan
  use libeos_plan_options
  use libeos_table
  use libeos_text
  implicit none
  private
  public :: eos_model, eos_model_create, eos_model_wrap, eos_model_destroy, eos_model_get_plan, &
    eos_model_open, eos_state
  include "state_names.inc"

  ! Assignment copies the reference, not the model: destroy only one of the copies.
  type :: eos_model
    type(c_ptr) :: handle = c_null_ptr ! the eos_model * of the C interface
    type(c_ptr), private :: states = c_null_ptr
    logical, private :: owned = .false.
  end type

contains

  ! Uses a model made in C, which stays its maker's. eos_model_destroy frees only the wrapping.
  integer function eos_model_wrap(model, handle) result(status)
    type(eos_model), intent(out) :: model
    type(c_ptr), value :: handle
    status = c_states_create(model%states, handle)
    if (status == EOS_SUCCESS) model%handle = handle
  end function

  ! The options are those of eos_plan_options. The caller destroys the model.
  integer function eos_model_create(model, table, device, method, log, outside, root, storage, &
                                    threads, limits, floor, phases) result(status)
    type(eos_model), intent(out) :: model
    type(eos_table), intent(in) :: table
    character(*), intent(in), optional :: device, method, log, outside, root, storage, limits, &
      floor, phases
    integer, intent(in), optional :: threads
    type(c_string), target :: held(TEXT_OPTIONS)
    type(c_plan_options) :: options
    type(c_ptr) :: handle
    call set_options(options, held, device=device, method=method, log=log, outside=outside, &
                     root=root, storage=storage, threads=threads, limits=limits, floor=floor, &
                     phases=phases)
    status = c_model_create(handle, table%handle, options)
    if (status == EOS_SUCCESS) status = adopt(model, handle)
  end function

  ! From a file, with the options as text: "material=3720; units=cgs". The caller destroys the model.
  integer function eos_model_open(model, path, options) result(status)
    type(eos_model), intent(out) :: model
    character(*), intent(in) :: path
    character(*), intent(in), optional :: options
    type(c_string), target :: held(2)
    type(c_ptr) :: handle
    status = c_model_open(handle, to_c(held(1), path), to_c(held(2), options))
    if (status == EOS_SUCCESS) status = adopt(model, handle)
  end function

  integer function adopt(model, handle) result(status)
    type(eos_model), intent(out) :: model
    type(c_ptr), value :: handle
    status = eos_model_wrap(model, handle)
    model%owned = status == EOS_SUCCESS
    if (.not. model%owned) call c_model_destroy(handle)
  end function

  ! A model that was never made is left alone.
  subroutine eos_model_destroy(model)
    type(eos_model), intent(inout) :: model
    call c_states_destroy(model%states)
    if (model%owned) call c_model_destroy(model%handle)
    model = eos_model()
  end subroutine

  ! The plan behind a call, such as that for "rho,e", whose outputs are the reals of an eos_state.
  ! It lasts as long as the model. eos_plan_destroy frees its wrapping.
  integer function eos_model_get_plan(model, given, plan) result(status)
    type(eos_model), intent(in) :: model
    character(*), intent(in) :: given
    type(eos_plan), intent(out) :: plan
    type(c_string), target :: held
    type(c_ptr) :: handle
    status = c_model_get_plan(model%handle, to_c(held, given), handle)
    if (status == EOS_SUCCESS) status = eos_plan_wrap(plan, handle)
  end function

  ! The elemental calls that CMakeLists.txt lists. One that the table cannot answer, a model for a
  ! GPU and one never made give NaN and EOS_FLAG_WRONG_VIEW.
  include "state_calls.inc"
end module
