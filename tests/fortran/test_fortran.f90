! Usage: test-fortran FOLDER_OF_TABLES
! Table B is rho = [1, 2, 4], T = [10, 20], with P = rho T and f = rho + 100 T.
program test_fortran
  use, intrinsic :: ieee_arithmetic, only: ieee_is_nan
  use, intrinsic :: iso_fortran_env, only: sp => real32, dp => real64
  use checks
  use libeos
  implicit none
  real(dp), parameter :: rho_nodes(3) = [1, 2, 4], t_nodes(2) = [10, 20]
  real(dp), parameter :: rho_grid(3, 2) = spread(rho_nodes, 2, 2), t_grid(3, 2) = spread(t_nodes, 1, 3)
  type(eos_table) :: b
  type(eos_plan) :: forward
  character(4096) :: tables

  call get_command_argument(1, tables)
  call make_b()
  call ok(eos_plan_create(forward, b))
  call test_names()
  call test_files()
  call test_sections()
  call test_particles()
  call test_scalars_and_floats()
  call test_policies()
  call test_materials("cpu")
  call test_materials("cpu:scalar")
  call test_mixture()
  call test_point_shapes()
  call test_point_of_a_fluid()
  call test_wrong_arrays()
  call test_wrong_tables()
  call test_traits()
  call eos_plan_destroy(forward)
  call eos_table_destroy(b)
  call finish()

contains

  subroutine make_b()
    type(eos_table_data) :: data
    call eos_table_add_axis(data, "rho", rho_nodes, "g/cc")
    call eos_table_add_axis(data, "T", t_nodes)
    call eos_table_add_field(data, "P", rho_grid*t_grid, "GPa")
    call eos_table_add_field(data, "f", rho_grid + 100*t_grid)
    call ok(eos_table_create(b, data))
  end subroutine

  subroutine test_names()
    real(dp) :: least, greatest
    call check(eos_table_rank(b) == 2, "rank")
    call ok(eos_table_range(b, "P   ", least, greatest))
    call check(least == 10 .and. greatest == 80, "range")
    call check(eos_plan_input_count(forward) + 10*eos_plan_output_count(forward) == 22, "counts")
    call check(eos_plan_input_name(forward, 2)//eos_plan_output_name(forward, 1) == "TP", "names")
    call check(eos_plan_input_units(forward, 1) == "g/cc", "input units")
    call check(eos_plan_output_units(forward, 1) == "GPa", "output units")
    call check(len(eos_plan_input_name(forward, 0)//eos_plan_output_name(forward, 3)) == 0, "ends")
    call check(index(eos_plan_device(forward), "cpu:") == 1, "device")
    call check(index(eos_plan_kernel(forward), "_2d") > 1, "kernel")
    call check(index(eos_version(), ".") > 1, "version")
    call check(eos_plan_describe_flags(forward, ior(EOS_FLAG_ABOVE(2), EOS_FLAG_HOLE))//"." == &
               "above:T|hole.", "flags in words")
  end subroutine

  subroutine test_files()
    character(64), parameter :: saved = "fortran table.csv", padded = "rho,e", blank = ""
    type(eos_table) :: table
    type(eos_plan) :: plan
    real(dp) :: out(1), least, greatest
    integer :: unit
    call ok(eos_table_open(table, trim(tables)//"/ideal-gas.csv", units="cgs", format=blank))
    call ok(eos_plan_create(plan, table, given=padded, get="P"))
    call eos_table_destroy(table)
    call eos_table_destroy(table)
    call eos_eval_point(plan, [1.5e-3_dp, 2.5e9_dp], out)
    call check(abs(out(1)/1.5e6_dp - 1) < 1e-11_dp, "an ideal gas in cgs")
    call eos_plan_destroy(plan)

    call ok(eos_table_save(b, saved, overwrite=.true.))
    call fails(eos_table_save(b, saved), EOS_ERROR_FILE, trim(saved))
    call fails(eos_table_open(table, saved, limits="nodes=2"), EOS_ERROR_LIMIT, "nodes=")
    call ok(eos_table_open(table, saved, axes="rho,T", fields="f"))
    call ok(eos_table_range(table, "f", least, greatest))
    call check(least == 1001 .and. greatest == 2004, "a saved table")
    call eos_table_destroy(table)
    open (newunit=unit, file=saved)
    close (unit, status="delete")
    call fails(eos_table_open(table, saved), EOS_ERROR_FILE, trim(saved))
  end subroutine

  ! Random sections, some backwards or empty, of a grid with the variables first or last.
  subroutine test_sections()
    real(dp) :: u(3, 7, 6, 5), v(7, 6, 5, 2), expected(7, 6, 5, 2), r(3, 3)
    integer :: flags(7, 6, 5), low(3), high(3), step(3), trial, i
    call random_seed(size=i)
    call random_seed(put=[(trial, trial=1, i)])
    do trial = 1, 2000
      call random_number(u)
      call random_number(r)
      u(1, :, :, :) = 1 + 3*u(1, :, :, :)
      u(3, :, :, :) = 10 + 10*u(3, :, :, :)
      low = 1 + int(r(:, 1)*shape(flags))
      high = 1 + int(r(:, 2)*shape(flags))
      step = merge(1, 2, r(:, 3) < 0.6_dp)*merge(1, -1, high >= low .or. r(:, 3) > 0.95_dp)
      do i = 1, 3
        if (r(i, 3) > 0.3_dp) cycle
        low(i) = 1
        high(i) = size(flags, i)
        step(i) = 1
      end do
      v = -1
      expected = -1
      flags = -1
      associate (w => u(:, low(1):high(1):step(1), low(2):high(2):step(2), low(3):high(3):step(3)), &
                 x => v(low(1):high(1):step(1), low(2):high(2):step(2), low(3):high(3):step(3), :), &
                 y => expected(low(1):high(1):step(1), low(2):high(2):step(2), &
                               low(3):high(3):step(3), :))
        y(:, :, :, 1) = w(1, :, :, :)*w(3, :, :, :)
        y(:, :, :, 2) = w(1, :, :, :) + 100*w(3, :, :, :)
        call ok(eos_eval(forward, w(1, :, :, :), w(3, :, :, :), x(:, :, :, 1), x(:, :, :, 2), &
                         flags=flags(low(1):high(1):step(1), low(2):high(2):step(2), &
                                     low(3):high(3):step(3))))
      end associate
      call check(all(abs(v/expected - 1) < 1e-14_dp), "a section, and nothing beside it")
      call check(all(flags == merge(-1, 0, expected(:, :, :, 1) < 0)), "a section's flags")
    end do
  end subroutine

  subroutine test_particles()
    type :: particle
      real(dp) :: rho, t, p = 0, f = 0
      integer :: flags = -1
    end type
    type(particle) :: p(2)
    real(dp) :: grid(-1:0, 2, 3, 2), p4(2, 2, 3, 2), f4(2, 2, 3, 2)
    p = [particle(3, 15), particle(8, 20)]
    call ok(eos_eval(forward, p%rho, p%t, p%p, p%f, flags=p%flags))
    call check(all(p%p == [45, 80] .and. p%f == [1503, 2004]), "particles")
    call check(all(p%flags == [0, EOS_FLAG_ABOVE(1)] .and. p%rho == [3, 8]), "particles' flags")
    grid = 1
    grid(0, 1, 3, 2) = 3
    call ok(eos_eval(forward, grid, 10*grid/grid, p4, f4))
    call check(p4(2, 1, 3, 2) == 30 .and. count(p4 == 10) == 23, "rank 4, and an expression")
  end subroutine

  subroutine test_scalars_and_floats()
    real(dp) :: p(3), f(3), one_p, one_f
    real(sp) :: p32(4), f32(2)
    integer :: flags
    call ok(eos_eval(forward, rho_nodes, 15.0_dp, p, f))
    call check(all(p == [15, 30, 60]), "an isotherm")
    call ok(eos_eval(forward, 3.0_dp, 5.0_dp, one_p, one_f, flags=flags))
    call check(one_p == 30 .and. flags == EOS_FLAG_BELOW(2), "scalars")
    p32 = 0
    call ok(eos_eval(forward, [3.0_sp, 1.5_sp], 15.0_sp, p32(4:1:-2), f32))
    call check(all(p32 == [0.0_sp, 22.5_sp, 0.0_sp, 45.0_sp]), "floats")
  end subroutine

  subroutine test_policies()
    type(eos_plan) :: plan
    real(dp) :: rho(3, 2), p(3, 2)
    call ok(eos_plan_create(plan, b, get="P", outside="error"))
    rho = 2
    rho(1, 1) = 9
    p = 0
    call fails(eos_eval(plan, rho(:2, :), 15.0_dp, p(:2, :)), EOS_ERROR_OUTSIDE, "outside")
    call check(ieee_is_nan(p(1, 1)) .and. count(p == 30) == 3, "rows after one that fails")
    call eos_plan_destroy(plan)
  end subroutine

  subroutine test_materials(device)
    character(*), intent(in) :: device
    type(eos_table) :: other
    type(eos_plan) :: plan
    real(dp) :: t(3), out(1)
    integer :: flags(3)
    type(eos_table_data) :: data
    call eos_table_add_axis(data, "rho", [1.0_dp, 5.0_dp], "g/cc")
    call eos_table_add_axis(data, "T", [0.0_dp, 64.0_dp])
    call eos_table_add_field(data, "P", real(reshape([0, 0, 128, 640], [2, 2]), dp), "GPa")
    call ok(eos_table_create(other, data))
    call fails(eos_plan_create_set(plan, [b, other], [1]), EOS_ERROR_ARGUMENT, "one id for each")
    call ok(eos_plan_create_set(plan, [b, other], [2140, 7], "rho,P", "T", device))
    call eos_table_destroy(other)
    call ok(eos_eval(plan, 3.0_dp, 45.0_dp, t, flags=flags, materials=[2140, 7, 8]))
    call check(all(t(:2) == [15.0_dp, 7.5_dp]) .and. ieee_is_nan(t(3)), "materials")
    call check(all(flags == [0, 0, EOS_FLAG_UNKNOWN_MATERIAL]), "an unknown material")
    call ok(eos_eval(plan, 3.0_dp, 45.0_dp, t, materials=7))
    call check(all(t == 7.5_dp), "one material for all")
    call eos_eval_point(plan, [3.0_dp, 45.0_dp], out, flags(1), material=7)
    call check(out(1) == 7.5_dp .and. flags(1) == 0, "one point of a material")
    call eos_eval_point(plan, [3.0_dp, 45.0_dp], out, flags(1))
    call check(ieee_is_nan(out(1)) .and. flags(1) == EOS_FLAG_UNKNOWN_MATERIAL, "no material")
    call fails(eos_eval(plan, 3.0_dp, 45.0_dp, t), EOS_ERROR_ARGUMENT, "needs their ids")
    call eos_plan_destroy(plan)
  end subroutine

  ! Two ideal gases: P = rho T (X1 R1 + X2 R2), with R = 400 and 3000.
  subroutine test_mixture()
    type(eos_table) :: gases(2)
    type(eos_plan) :: plan
    real(dp) :: p(2), out(1), x(2, 3, 16), found(2, 3, 2)
    real :: single(2)
    integer :: k, flags(2, 3)
    call ok(eos_table_open(gases(1), "formula:ideal-gas,gamma=1.5,cv=800"))
    call ok(eos_table_open(gases(2), "formula:ideal-gas,gamma=2,cv=3000"))
    call ok(eos_plan_create(plan, gases(1), get="P"))
    call eos_eval_point(plan, [2.0_dp, 10.0_dp], out)
    call check(out(1) == 8000, "one point of a formula")
    call eos_plan_destroy(plan)
    call fails(eos_plan_create_mixture(plan, gases, mix="stir"), EOS_ERROR_ARGUMENT, "stir")
    call ok(eos_plan_create_mixture(plan, gases, "rho,T", "P", mix="partial-pressure"))
    call ok(eos_eval(plan, 2.0_dp, 10.0_dp, [1.0_dp, 3.0_dp], 1.0_dp, p))
    call check(all(abs(p - [34000, 21000]) < 1e-9_dp), "a mixture")
    call eos_eval_point(plan, [2.0_dp, 10.0_dp, 1.0_dp, 1.0_dp], out)
    call check(out(1) == p(1), "one cell of a mixture")
    call eos_plan_destroy(plan)
    call fails(eos_plan_create_mixture(plan, gases, phases="frozen"), EOS_ERROR_ARGUMENT, "frozen")
    call ok(eos_plan_create_mixture(plan, gases, get="P", floor="P=30000"))
    call ok(eos_eval(plan, 2.0_dp, 10.0_dp, [1.0_dp, 3.0_dp], 1.0_dp, p, flags=flags(:, 1)))
    call check(all(abs(p - [34000, 30000]) < 1e-9_dp .and. flags(:, 1) == [0, EOS_FLAG_FLOORED]), &
               "the floor of a mixture")
    call eos_plan_destroy(plan)

    ! Sixteen, of which the even ones are the second gas. A cell holds the first and one other.
    call ok(eos_plan_create_mixture(plan, [(gases, k=1, 8)], "rho,T", "P,volume16"))
    x = 0
    x(:, :, 1) = 1
    x(1, :, 16) = 1
    x(2, :, 15) = 3
    call ok(eos_eval_mixture(plan, 2.0_dp, reshape([(10.0_dp*k, k=1, 6)], [2, 3]), x, found, flags))
    call check(all(abs(found(1, :, 1)/[34000, 102000, 170000] - 1) < 1e-13_dp) .and. &
               all(abs(found(2, :, 1)/[16000, 32000, 48000] - 1) < 1e-13_dp) .and. &
               all(abs(found(1, :, 2) - 15/17.0_dp) < 1e-13_dp) .and. all(found(2, :, 2) == 0) &
               .and. all(flags == 0), "a mixture of sixteen")
    call ok(eos_eval_mixture(plan, 2.0, 10.0, real(x(1, 1, :)), single))
    call check(abs(single(1) - 34000) < 0.01, "one cell of sixteen, in floats")
    call fails(eos_eval_mixture(plan, 2.0_dp, 10.0_dp, x(:, :, :15), found), EOS_ERROR_ARGUMENT, &
               "last dimensions are 15 and 2")
    call fails(eos_eval_mixture(plan, 2.0_dp, 10.0_dp, x(:, :2, :), found), EOS_ERROR_ARGUMENT, &
               "X1 is of shape 2 x 2")
    call eos_plan_destroy(plan)
    call eos_table_destroy(gases(1))
    call eos_table_destroy(gases(2))
  end subroutine

  ! Each specialised function gives the bits and flags of the batch call, inside the table and out.
  subroutine test_point_shapes()
    type(eos_table) :: cube
    type(eos_table_data) :: data
    call eos_table_add_axis(data, "x", rho_nodes, log=.true.)
    call eos_table_add_axis(data, "y", t_nodes)
    call eos_table_add_axis(data, "z", t_nodes)
    call eos_table_add_field(data, "P", reshape([rho_grid*t_grid, 2*rho_grid*t_grid], [3, 2, 2]), &
                             log=.true.)
    call ok(eos_table_create(cube, data))
    call compare_calls(b, "rho,T", "P", "none", "linear")
    call compare_calls(b, "rho,T", "P", "rho,P", "linear")
    call compare_calls(b, "rho,P", "T", "none", "linear")
    call compare_calls(b, "rho,P", "dT/drho", "T,P", "linear")
    call compare_calls(b, "rho,P", "T", "none", "cubic")
    call compare_calls(cube, "x,y,z", "P", "", "linear")
    call compare_calls(cube, "x,P,z", "y", "", "linear")
    call eos_table_destroy(cube)
  end subroutine

  ! Water boils at 373.124 K under one atmosphere, with volumes of 0.00104344 and 1.6732 m^3/kg.
  subroutine test_point_of_a_fluid()
    real(dp), parameter :: boiling(2) = [1.0_dp, 373.124_dp], &
      quality = (1 - 0.00104344_dp)/(1.6732_dp - 0.00104344_dp)
    type(eos_table) :: water
    type(eos_plan) :: plan
    real(dp) :: out(2), P, x
    integer :: flag
    call ok(eos_table_open(water, trim(tables)//"/water.csv"))
    call ok(eos_plan_create(plan, water, get="P,quality"))
    call eos_eval_point(plan, boiling, out, flag)
    call ok(eos_eval(plan, boiling(1), boiling(2), P, x))
    call check(all(abs(out/[101325.0_dp, quality] - 1) < 2e-3_dp) .and. flag == 0, "wet steam")
    call check(all(out == [P, x]), "one point of a fluid")
    call eos_plan_destroy(plan)
    call eos_table_destroy(water)
  end subroutine

  subroutine compare_calls(table, given, get, log, method)
    type(eos_table), intent(in) :: table
    character(*), intent(in) :: given, get, log, method
    integer, parameter :: n = 500
    type(eos_plan) :: plan
    real(dp) :: in(3, n), batch(n), single(1, n)
    integer :: batch_flags(n), single_flags(n), i, inputs
    call ok(eos_plan_create(plan, table, given, get, log=log, method=method))
    inputs = eos_plan_input_count(plan)
    call random_number(in)
    in = in*spread([5, 50, 25], 2, n)
    if (inputs == 2) call ok(eos_eval(plan, in(1, :), in(2, :), batch, flags=batch_flags))
    if (inputs == 3) call ok(eos_eval(plan, in(1, :), in(2, :), in(3, :), batch, flags=batch_flags))
    do concurrent(i=1:n)
      call eos_eval_point(plan, in(:inputs, i), single(:, i), single_flags(i))
    end do
    call check(all(single(1, :) == batch .and. single_flags == batch_flags), given//" -> "//get)
    call check(any(batch_flags == 0) .and. any(batch_flags /= 0), "points of both kinds")
    call eos_plan_destroy(plan)
  end subroutine

  subroutine test_wrong_arrays()
    type(eos_plan) :: unmade
    real(dp) :: p(3), f(3), one, deep(1, 1, 1, 1, 1)
    integer :: flags(2)
    call fails(eos_eval(forward, rho_nodes, 15.0_dp, p), EOS_ERROR_ARGUMENT, &
               "2 inputs and then 2 outputs, but the arrays number 3")
    call fails(eos_eval(forward, rho_grid, 15.0_dp, p, f), EOS_ERROR_ARGUMENT, &
               "rho is of shape 3 x 2, but that for P is of shape 3")
    call fails(eos_eval(forward, rho_nodes, 15.0_dp, p, one), EOS_ERROR_ARGUMENT, "f is a scalar")
    call fails(eos_eval(forward, rho_nodes, 15.0_dp, p, f, flags=flags), EOS_ERROR_ARGUMENT, &
               "flags is of shape 2")
    call fails(eos_eval(forward, deep, 15.0_dp, p, f), EOS_ERROR_ARGUMENT, "4 dimensions")
    call fails(eos_eval(unmade, p, f), EOS_ERROR_ARGUMENT, "has not been made")
    call eos_eval_point(forward, [3.0_dp, 15.0_dp], p, flags(1))
    call eos_eval_point(unmade, [3.0_dp, 15.0_dp], f, flags(2))
    call check(all(ieee_is_nan([p, f])) .and. all(flags == EOS_FLAG_WRONG_VIEW), "a wrong point")
    call fails(eos_plan_create(unmade, b, get="colour"), EOS_ERROR_NAME, "colour")
    call fails(eos_plan_create(unmade, b, device="abacus"), EOS_ERROR_ARGUMENT, "abacus")
    call ok(eos_plan_wrap(unmade, forward%handle))
    call eos_plan_destroy(unmade)
    call ok(eos_eval(forward, rho_nodes, 15.0_dp, p, f))
  end subroutine

  subroutine test_wrong_tables()
    type(eos_table) :: table
    type(eos_table_data) :: data, scalar
    call fails(eos_table_create(table, data), EOS_ERROR_ARGUMENT, "1, 2 or 3 axes")
    call eos_table_add_axis(data, "rho", rho_nodes)
    call eos_table_add_axis(data, "T", t_nodes)
    call fails(eos_table_create(table, data), EOS_ERROR_ARGUMENT, "at least one field")
    call eos_table_add_field(data, "P", transpose(rho_grid))
    call fails(eos_table_create(table, data), EOS_ERROR_ARGUMENT, &
               "'P' have the shape 2 x 3 x 1, not 3 x 2 x 1")
    call eos_table_add_axis(scalar, "rho", rho_nodes)
    call eos_table_add_field(scalar, "P", 1.0_dp)
    call fails(eos_table_create(table, scalar), EOS_ERROR_ARGUMENT, "rank 1, 2 or 3")
  end subroutine

  ! Strided and reversed sections, in log space and as labels.
  subroutine test_traits()
    real(dp) :: x(3), f(2, 2), out(2)
    type(eos_table_data) :: data
    type(eos_table) :: table
    type(eos_plan) :: plan
    x = [100, -1, 1]
    f = reshape([1, 0, 10000, 1], [2, 2])
    call eos_table_add_axis(data, "x", x(3:1:-2), log=.true.)
    call eos_table_add_field(data, "f", f(1, :) - 5, log=.true., shift=5.0_dp)
    call eos_table_add_field(data, "phase", f(2, :), integer=.true.)
    call ok(eos_table_create(table, data))
    call check(eos_plan_create(plan, table, floor="Q=1") == EOS_ERROR_NAME, "plan floor")
    call check(eos_plan_create(plan, table, limits="memory=1") == EOS_ERROR_LIMIT, "plan limits")
    call check(eos_plan_create_set(plan, [table], [1], limits="memory=1") == EOS_ERROR_LIMIT, &
               "set limits")
    call ok(eos_plan_create(plan, table))
    call eos_eval_point(plan, [4.0_dp], out)
    call check(abs(out(1) - 11) < 1e-12_dp .and. out(2) == 0, "traits")
    call eos_plan_destroy(plan)
    call eos_table_destroy(table)
  end subroutine
end program
