! From optional arguments to eos_plan_options, for plans and models.
module libeos_plan_options
  use libeos_c
  use libeos_text
  implicit none
  private
  public :: set_options, TEXT_OPTIONS

  integer, parameter :: TEXT_OPTIONS = 12 ! the size of `held`

contains

  subroutine set_options(options, held, given, get, device, method, log, outside, root, search, &
                         storage, threads, limits, floor, phases)
    type(c_plan_options), intent(out) :: options
    type(c_string), intent(out), target :: held(:)
    character(*), intent(in), optional :: given, get, device, method, log, outside, root, search, &
      storage, limits, floor, phases
    integer, intent(in), optional :: threads
    options%size = c_sizeof(options)
    options%given = to_c(held(1), given)
    options%get = to_c(held(2), get)
    options%device = to_c(held(3), device)
    options%method = to_c(held(4), method)
    options%log = to_c(held(5), log)
    options%outside = to_c(held(6), outside)
    options%root = to_c(held(7), root)
    options%search = to_c(held(8), search)
    options%storage = to_c(held(9), storage)
    if (present(threads)) options%threads = threads
    options%limits = to_c(held(10), limits)
    options%floor = to_c(held(11), floor)
    options%phases = to_c(held(12), phases)
  end subroutine
end module
