! Usage: minimal-fortran TABLE. Temperature and pressure from density and energy.
program minimal
  use, intrinsic :: iso_fortran_env, only: dp => real64
  use libeos
  implicit none
  type(eos_table) :: table
  type(eos_plan) :: plan
  character(4096) :: path
  real(dp) :: rho(2) = [1, 5], e(2) = [2.5e5_dp, 3e6_dp], T(2), P(2)
  integer :: flags(2), i

  call get_command_argument(1, path)
  call check(eos_table_open(table, path))
  call check(eos_plan_create(plan, table, given="rho,e", get="T,P"))
  call eos_table_destroy(table)

  call check(eos_eval(plan, rho, e, T, P, flags=flags))
  print "('T = ', f0.2, ' K, P = ', f0.1, ' Pa, flags = ', i0)", (T(i), P(i), flags(i), i=1, 2)
  call eos_plan_destroy(plan)

contains

  subroutine check(status)
    integer, intent(in) :: status
    if (status /= EOS_SUCCESS) error stop eos_last_error()
  end subroutine
end program
