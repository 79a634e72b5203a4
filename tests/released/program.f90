! Written against release 0.1.0. It must keep printing program.f90.txt. Neither may change.
program released
    use, intrinsic :: iso_fortran_env, only: int32, real32, real64
    use libeos
    implicit none
    type(eos_table) :: gas, toy
    type(eos_table_data) :: data
    type(eos_plan) :: plan
    real(real64) :: rho(3) = [1d-3, 2d-3, 1d3], T(3), P(3), out(2), least, greatest
    real(real32) :: single(3)
    integer(int32) :: flags(3), flag

    call require(eos_table_open(gas, "tables/ideal-gas.csv", units="cgs"))
    call require(eos_table_range(gas, "T", least, greatest))
    print '(i0, 2es25.16)', eos_table_rank(gas), least, greatest
    call require(eos_plan_create(plan, gas, "rho,e", "T,P", "cpu", "cubic", "rho,T", "clamp"))
    print '(*(a, :, 1x))', eos_plan_input_name(plan, 2), eos_plan_output_units(plan, 2)
    call require(eos_eval(plan, rho, 3d9, T, P, flags=flags))
    print '(3es25.16)', T, P
    print '(*(i0, :, 1x))', flags, EOS_FLAG_ABOVE(1), EOS_FLAG_NO_ROOT
    print '(a)', eos_plan_describe_flags(plan, flags(3))
    call eos_eval_point(plan, [rho(2), 3d9], out, flag)
    print '(2es25.16, 1x, i0)', out, flag
    call eos_plan_destroy(plan)

    call eos_table_add_axis(data, "rho", [1d0, 2d0, 4d0], "g/cc", log=.true.)
    call eos_table_add_axis(data, "T", [10d0, 20d0], "K")
    call eos_table_add_field(data, "P", reshape([10d0, 20d0, 40d0, 20d0, 40d0, 80d0], [3, 2]), "GPa")
    call require(eos_table_create(toy, data))
    call require(eos_plan_create_set(plan, [toy, toy], ids=[4, 9], get="P"))
    call require(eos_eval(plan, [1.5, 3., 8.], 15., single, flags=flags, materials=[4, 9, 9]))
    print '(3es16.7, *(1x, i0))', single, flags
    call eos_plan_destroy(plan)
    print '(i0)', eos_plan_create(plan, toy, get="colour")
    call eos_table_destroy(toy)
    call eos_table_destroy(gas)
contains
    subroutine require(status)
        integer, intent(in) :: status
        if (status /= EOS_SUCCESS) error stop eos_last_error()
    end subroutine
end program
