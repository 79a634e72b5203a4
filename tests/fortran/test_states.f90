! The tables have P = rho T Ye and e = 1.5 T Ye, with Ye = 1 if it is no axis.
program test_states
  use, intrinsic :: ieee_arithmetic, only: ieee_is_nan, ieee_positive_inf, ieee_value
  use, intrinsic :: iso_fortran_env, only: dp => real64, int64
  use checks
  use libeos
  implicit none
  integer, parameter :: nodes = 33, n = 300
  type(eos_table) :: gas, nuclear
  real(dp) :: a(n), b(n), Ye(n)
  integer :: seed, seeds

  call make_tables()
  call random_seed(size=seeds)
  call random_seed(put=[(seed, seed=1, seeds)])
  call random_number(a)
  call random_number(b)
  call random_number(Ye)
  a = 6*a
  b = 6*b
  Ye = 6*Ye
  a(1) = ieee_value(a(1), ieee_positive_inf)
  b(1) = 3
  Ye(1) = 3
  call test_exact_values()
  call test_path()
  call test_calls("cpu", "linear")
  call test_calls("cpu", "cubic")
  call test_calls("cpu:scalar", "linear")
  call test_open()
  call test_refusals()
  call eos_table_destroy(gas)
  call eos_table_destroy(nuclear)
  call finish()

contains

  subroutine make_tables()
    type(eos_table_data) :: flat, cube
    real(dp) :: x(nodes), rho(nodes, nodes), T(nodes, nodes)
    integer :: i
    x = [(1 + i/8.0_dp, i=0, nodes - 1)]
    rho = spread(x, 2, nodes)
    T = spread(x, 1, nodes)
    call eos_table_add_axis(flat, "rho", x)
    call eos_table_add_axis(flat, "T", x)
    cube = flat
    call eos_table_add_field(flat, "P", rho*T)
    call eos_table_add_field(flat, "e", 1.5_dp*T)
    call ok(eos_table_create(gas, flat))
    call eos_table_add_axis(cube, "Ye", [1.0_dp, 4.0_dp])
    call eos_table_add_field(cube, "P", reshape([rho*T, 4*rho*T], [nodes, nodes, 2]))
    call eos_table_add_field(cube, "e", reshape([1.5_dp*T, 6*T], [nodes, nodes, 2]))
    call ok(eos_table_create(nuclear, cube))
  end subroutine

  subroutine test_exact_values()
    type(eos_model) :: models(2)
    type(eos_state) :: s, both(2)
    call ok(eos_model_create(models(1), gas))
    call ok(eos_model_create(models(2), gas, outside="extrapolate"))
    s = eos_state_from_rho_e(models(1), e=4.5_dp, rho=2.0_dp)
    call check(all(abs([s%rho, s%T, s%P, s%e, s%h, s%gruneisen, s%cv, s%dP_drho, s%dP_de] - &
                       [12, 18, 36, 27, 45, 4, 9, 18, 8]/6.0_dp) < 1e-12_dp), "an ideal gas")
    call check(abs(s%cs**2/5 - 1) < 1e-2_dp .and. s%s > 0 .and. s%flags == 0, "the rest")
    both = eos_state_from_rho_T(models, 2.0_dp, 7.0_dp)
    call check(all(both%P == [10, 14] .and. both%flags == EOS_FLAG_ABOVE(2)), "two materials")
    call eos_model_destroy(models(1))
    call eos_model_destroy(models(2))
  end subroutine

  subroutine test_path()
    type(eos_path) :: path
    call ok(eos_path_create(path, gas, "hugoniot", "rho=1.5,T=2", "P=6", points=5, floor="P=0"))
    call check(size(path%Us) == 5 .and. all(path%flags == 0) .and. path%message == "", "a path")
    call check(abs(path%rho(5) - 2.25_dp) < 1e-12_dp .and. abs(path%Us(5)**2 - 6) < 1e-11_dp, &
               "its shock")
    call ok(eos_path_create(path, gas, "isotherm", "rho=4,T=2", "rho=1e9", points=2, floor="e=99"))
    call check(eos_path_describe_flags(path, path%flags(2)) == "above:rho|floored" .and. &
               eos_path_describe_flags(path, 0) == "ok", "the words for a path's flags")
    call fails(eos_path_create(path, gas, "isobar", "rho=1e9,T=2", "T=3"), EOS_ERROR_OUTSIDE, &
               "starts outside")
  end subroutine

  subroutine test_calls(device, method)
    character(*), intent(in) :: device, method
    type(eos_model) :: model
    type(eos_state) :: cold(n)
    call ok(eos_model_create(model, gas, device, method))
    call compare(model, "rho,e", eos_state_from_rho_e(model, a, b))
    call compare(model, "rho,T", eos_state_from_rho_T(model, a, b))
    call compare(model, "rho,P", eos_state_from_rho_P(model, a, b))
    call compare(model, "P,T", eos_state_from_P_T(model, a, b))
    call compare(model, "P,h", eos_state_from_P_h(model, a, b))
    call compare(model, "rho,s", eos_state_from_rho_s(model, a, b))
    cold = eos_state_coldest(model, a)
    call check(all(abs(cold(2:)%e - 1.5_dp) < 1e-14_dp), "coldest")
    call eos_model_destroy(model)

    call ok(eos_model_create(model, nuclear, device, method))
    call compare(model, "rho,e,Ye", eos_state_from_rho_e_Ye(model, a, b, Ye))
    call compare(model, "rho,T,Ye", eos_state_from_rho_T_Ye(model, a, b, Ye))
    call compare(model, "rho,P,Ye", eos_state_from_rho_P_Ye(model, a, b, Ye))
    cold = eos_state_coldest_Ye(model, a, 2.0_dp)
    call check(all(abs(cold(2:)%e - 3) < 1e-14_dp), "coldest, with Ye")
    call eos_model_destroy(model)
  end subroutine

  ! The states have the bits and flags of the batch call, and of the call for one point.
  subroutine compare(model, given, s)
    type(eos_model), intent(in) :: model
    character(*), intent(in) :: given
    type(eos_state), intent(in) :: s(n)
    type(eos_plan) :: plan
    real(dp) :: m(11, n), in(3), single(11)
    integer :: flags(n), flag, k
    call ok(eos_model_get_plan(model, given, plan))
    if (eos_plan_input_count(plan) == 2) then
      call ok(eos_eval(plan, a, b, m(1, :), m(2, :), m(3, :), m(4, :), m(5, :), m(6, :), m(7, :), &
                       m(8, :), m(9, :), m(10, :), m(11, :), flags=flags))
    else
      call ok(eos_eval(plan, a, b, Ye, m(1, :), m(2, :), m(3, :), m(4, :), m(5, :), m(6, :), &
                       m(7, :), m(8, :), m(9, :), m(10, :), m(11, :), flags=flags))
    end if
    do k = 1, n
      call check(same(transfer(s(k), single, 11), m(:, k)) .and. s(k)%flags == flags(k), given)
      in = [a(k), b(k), Ye(k)]
      call eos_eval_point(plan, in(:eos_plan_input_count(plan)), single, flag)
      call check(same(single, m(:, k)) .and. flag == flags(k), "one point from "//given)
    end do
    call check(flags(1) == EOS_FLAG_BAD_INPUT .and. any(flags == 0), "points of both kinds")
    call eos_plan_destroy(plan)
  end subroutine

  logical function same(x, y)
    real(dp), intent(in) :: x(:), y(:)
    same = all(transfer(x, [0_int64]) == transfer(y, [0_int64]) .or. &
               (ieee_is_nan(x) .and. ieee_is_nan(y)))
  end function

  subroutine test_open()
    character(*), parameter :: air = "formula:ideal-gas,gamma=1.5,cv=2"
    type(eos_model) :: model
    type(eos_state) :: s
    call fails(eos_model_open(model, air, "colour=red"), EOS_ERROR_ARGUMENT, "colour")
    call ok(eos_model_open(model, air))
    call eos_model_destroy(model)
    call ok(eos_model_open(model, air, "units=cgs; floor=T=5"))
    s = eos_state_from_rho_T(model, 2.0_dp, 3.0_dp)
    call check(abs(s%P - 6e4_dp) < 1e-9_dp .and. s%T == 5, "options as text")
    call eos_model_destroy(model)
  end subroutine

  subroutine test_refusals()
    type(eos_model) :: model, wrapped
    type(eos_plan) :: plan
    type(eos_state) :: s
    call fails(eos_model_create(model, gas, root="middle"), EOS_ERROR_ARGUMENT, "middle")
    call fails(eos_model_get_plan(model, "rho,e", plan), EOS_ERROR_ARGUMENT, "NULL")
    s = eos_state_coldest(model, 2.0_dp)
    call check(ieee_is_nan(s%P) .and. s%flags == EOS_FLAG_WRONG_VIEW, "a model never made")
    call ok(eos_model_create(model, gas))
    call fails(eos_model_get_plan(model, "rho,e,Ye", plan), EOS_ERROR_QUESTION, "2 axes")
    s = eos_state_from_rho_e_Ye(model, 2.0_dp, 3.0_dp, 1.0_dp)
    call check(ieee_is_nan(s%P) .and. s%flags == EOS_FLAG_WRONG_VIEW, "a call of another rank")
    call ok(eos_model_wrap(wrapped, model%handle))
    s = eos_state_from_rho_T(wrapped, 2.0_dp, 3.0_dp)
    call eos_model_destroy(wrapped)
    s = eos_state_from_rho_P(model, 2.0_dp, s%P)
    call check(s%T == 3, "a wrapped model")
    call eos_model_destroy(model)
    call eos_model_destroy(model)
  end subroutine
end program
