! Usage: time-fortran tables/water.csv
! Prints the least processor time for a random point, in each way of asking.
program time_fortran
  use, intrinsic :: iso_fortran_env, only: dp => real64
  use libeos
  implicit none
  integer, parameter :: n = 200000, rounds = 25
  type(eos_table) :: table
  character(4096) :: path
  real(dp), allocatable :: u(:, :), v(:, :)
  real(dp) :: best(3)
  type(eos_plan) :: plan

  call get_command_argument(1, path)
  call must(eos_table_open(table, path))
  allocate (u(n, 4), v(4, n))
  call random_number(u)
  u(:, 1) = 1 + 999*u(:, 1)
  u(:, 2) = 300 + 900*u(:, 2)
  print "(a20, 3a10)", "ns a point", "point", "arrays", "sections"
  call measure("rho,T", "P,e")
  u(:, 2) = u(:, 4)
  call measure("rho,e", "P,cs")
  call eos_table_destroy(table)

contains

  subroutine must(status)
    integer, intent(in) :: status
    if (status /= EOS_SUCCESS) error stop eos_last_error()
  end subroutine

  subroutine measure(given, get)
    character(*), intent(in) :: given, get
    real(dp) :: clock(4), out(2)
    integer :: round, i
    call must(eos_plan_create(plan, table, given, get))
    v = transpose(u)
    best = huge(best)
    do round = 1, rounds
      call cpu_time(clock(1))
      do i = 1, n
        call eos_eval_point(plan, [u(i, 1), u(i, 2)], out)
        u(i, 3:4) = out
      end do
      call cpu_time(clock(2))
      call must(eos_eval(plan, u(:, 1), u(:, 2), u(:, 3), u(:, 4)))
      call cpu_time(clock(3))
      call must(eos_eval(plan, v(1, :), v(2, :), v(3, :), v(4, :)))
      call cpu_time(clock(4))
      best = min(best, clock(2:) - clock(:3))
    end do
    if (any(v /= transpose(u))) error stop "the results differ"
    print "(a20, 3f10.1)", given//" -> "//get, best*1e9_dp/n
    call eos_plan_destroy(plan)
  end subroutine
end program
