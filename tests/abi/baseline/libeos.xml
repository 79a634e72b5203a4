<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libeos.so.0'>
  <elf-function-symbols>
    <elf-symbol name='eos_detail_gpu_count' version='eos_private_0.2.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_detail_options_read' version='eos_private_0.2.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_detail_report' version='eos_private_0.2.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_detail_view_size' version='eos_private_0.2.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_detail_watch_saving' version='eos_private_0.2.0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_eval' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_eval_batch' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_format_name' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_last_error' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_material_list_destroy' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_material_list_read' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_model_attach' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_model_attach_view_for_layout' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_model_block_size' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_model_create' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_model_destroy' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_model_export' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_model_get_plan' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_model_open' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_model_view_for_layout' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_path_column' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_path_create' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_path_describe_flags' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_path_destroy' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_path_flags' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_path_message' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_attach' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_attach_view_for_layout' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_block_size' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_create' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_create_mixture' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_create_set' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_describe_flags' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_destroy' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_device' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_export' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_input_count' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_input_name' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_input_units' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_kernel' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_log' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_output_count' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_output_name' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_output_units' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_plan_view_for_layout' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_points_destroy' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_points_notice' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_points_open' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_points_progress' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_points_read' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_report_caution' version='eos_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_report_destroy' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_report_estimate' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_report_finding' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_report_skipped' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_report_summary' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_check' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_create' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_destroy' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_fill_log_uniform' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_fill_normal' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_fill_uint32' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_fill_uniform' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_mtgp32' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_restore' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_save' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_skip' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_rng_state_size' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_status_message' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_axis' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_check' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_create' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_create_from_points' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_destroy' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_field' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_field_count' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_find' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_note' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_note_count' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_open' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_range' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_rank' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_repair' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_save' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_save_set' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_table_stride' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_vec_apply' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_vec_reduce' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_version' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_xyf_eval' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_xyf_search' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_xyf_view_for_layout' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_xyf_wrap' version='eos_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='check.c' language='LANG_C11'>
    <class-decl name='eos_check_options' size-in-bits='320' is-struct='yes' visibility='default' id='c47f797c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='ignore' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='marks' type-id='90421557' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='progress' type-id='7a8b0af6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='eos_check_options' type-id='c47f797c' id='98831dcf'/>
    <typedef-decl name='eos_report' type-id='d9f65949' id='21281734'/>
    <qualified-type-def type-id='98831dcf' const='yes' id='762ded7f'/>
    <pointer-type-def type-id='762ded7f' size-in-bits='64' id='5f4c9ccf'/>
    <pointer-type-def type-id='21281734' size-in-bits='64' id='d5f51881'/>
    <pointer-type-def type-id='d5f51881' size-in-bits='64' id='7bd5d531'/>
    <pointer-type-def type-id='2425a43c' size-in-bits='64' id='7a8b0af6'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <class-decl name='eos_report' is-struct='yes' visibility='default' is-declaration-only='yes' id='d9f65949'/>
    <function-decl name='eos_table_check' mangled-name='eos_table_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_check@@eos_0'>
      <parameter type-id='7bd5d531'/>
      <parameter type-id='1c376b70'/>
      <parameter type-id='5f4c9ccf'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-type size-in-bits='64' id='2425a43c'>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='repair.c' language='LANG_C11'>
    <function-decl name='eos_table_repair' mangled-name='eos_table_repair' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_repair@@eos_0'>
      <parameter type-id='ccadb181'/>
      <parameter type-id='1c376b70'/>
      <parameter type-id='80f4b756'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='report.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='192' id='ea00fd49'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <class-decl name='eos_estimate' size-in-bits='384' is-struct='yes' visibility='default' id='0334583d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='field' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='method' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='log' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='mean' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='greatest' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='is_default_space' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='is_recommended_space' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='eos_finding' size-in-bits='1088' is-struct='yes' visibility='default' id='de6b72fc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='field' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='description' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='effect' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='two_phase' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='low' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='high' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='worst' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='value' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='mark' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='eos_summary' size-in-bits='256' is-struct='yes' visibility='default' id='1f3c39f1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='method' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='log' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='residual_mean' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='residual_greatest' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='eos_estimate' type-id='0334583d' id='7f30e3e8'/>
    <typedef-decl name='eos_finding' type-id='de6b72fc' id='d035b1ef'/>
    <typedef-decl name='eos_summary' type-id='1f3c39f1' id='1a76e432'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <qualified-type-def type-id='7f30e3e8' const='yes' id='ecc8e298'/>
    <pointer-type-def type-id='ecc8e298' size-in-bits='64' id='723cde36'/>
    <qualified-type-def type-id='d035b1ef' const='yes' id='501c6a9f'/>
    <pointer-type-def type-id='501c6a9f' size-in-bits='64' id='d1bbfaef'/>
    <qualified-type-def type-id='21281734' const='yes' id='e590fb84'/>
    <pointer-type-def type-id='e590fb84' size-in-bits='64' id='113c32ea'/>
    <qualified-type-def type-id='1a76e432' const='yes' id='9787ba62'/>
    <pointer-type-def type-id='9787ba62' size-in-bits='64' id='d2aa3f58'/>
    <function-decl name='eos_report_destroy' mangled-name='eos_report_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_report_destroy@@eos_0'>
      <parameter type-id='d5f51881'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='eos_report_finding' mangled-name='eos_report_finding' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_report_finding@@eos_0'>
      <parameter type-id='113c32ea'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='d1bbfaef'/>
    </function-decl>
    <function-decl name='eos_report_caution' mangled-name='eos_report_caution' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_report_caution@@eos_0.2'>
      <parameter type-id='113c32ea'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='d1bbfaef'/>
    </function-decl>
    <function-decl name='eos_report_estimate' mangled-name='eos_report_estimate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_report_estimate@@eos_0'>
      <parameter type-id='113c32ea'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='723cde36'/>
    </function-decl>
    <function-decl name='eos_report_skipped' mangled-name='eos_report_skipped' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_report_skipped@@eos_0'>
      <parameter type-id='113c32ea'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_report_summary' mangled-name='eos_report_summary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_report_summary@@eos_0'>
      <parameter type-id='113c32ea'/>
      <return type-id='d2aa3f58'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='companion.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='eos_status' id='6b97183c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='EOS_SUCCESS' value='0'/>
      <enumerator name='EOS_ERROR_ARGUMENT' value='1'/>
      <enumerator name='EOS_ERROR_NAME' value='2'/>
      <enumerator name='EOS_ERROR_TABLE' value='3'/>
      <enumerator name='EOS_ERROR_FILE' value='4'/>
      <enumerator name='EOS_ERROR_FORMAT' value='5'/>
      <enumerator name='EOS_ERROR_UNITS' value='6'/>
      <enumerator name='EOS_ERROR_QUESTION' value='7'/>
      <enumerator name='EOS_ERROR_OUTSIDE' value='8'/>
      <enumerator name='EOS_ERROR_MEMORY' value='9'/>
      <enumerator name='EOS_ERROR_LIMIT' value='10'/>
      <enumerator name='EOS_ERROR_UNAVAILABLE' value='11'/>
      <enumerator name='EOS_ERROR_DEVICE' value='12'/>
      <enumerator name='EOS_ERROR_STOPPED' value='13'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='eos_status' type-id='6b97183c' id='55bd8838'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='95e97e5e' size-in-bits='64' id='7292109c'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='eos_detail_report' mangled-name='eos_detail_report' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_detail_report@@eos_private_0.2.0'>
      <parameter type-id='55bd8838'/>
      <parameter type-id='80f4b756'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_detail_options_read' mangled-name='eos_detail_options_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_detail_options_read@@eos_private_0.2.0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_detail_view_size' mangled-name='eos_detail_view_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_detail_view_size@@eos_private_0.2.0'>
      <parameter type-id='95e97e5e'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_detail_gpu_count' mangled-name='eos_detail_gpu_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_detail_gpu_count@@eos_private_0.2.0'>
      <parameter type-id='7292109c'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='error.c' language='LANG_C11'>
    <function-decl name='eos_last_error' mangled-name='eos_last_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_last_error@@eos_0'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_status_message' mangled-name='eos_status_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_status_message@@eos_0'>
      <parameter type-id='55bd8838'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_version' mangled-name='eos_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_version@@eos_0'>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='grid.c' language='LANG_C11'>
    <function-decl name='eos_table_create_from_points' mangled-name='eos_table_create_from_points' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_create_from_points@@eos_0'>
      <parameter type-id='ccadb181'/>
      <parameter type-id='b3d12777'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='materials.c' language='LANG_C11'>
    <class-decl name='eos_material' size-in-bits='128' is-struct='yes' visibility='default' id='3ab6d6ae'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='eos_material_list' size-in-bits='128' is-struct='yes' visibility='default' id='fcc9906b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='materials' type-id='b4f196a3' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='eos_material' type-id='3ab6d6ae' id='57a016cb'/>
    <typedef-decl name='eos_material_list' type-id='fcc9906b' id='1ac74ba4'/>
    <qualified-type-def type-id='57a016cb' const='yes' id='449d809b'/>
    <pointer-type-def type-id='449d809b' size-in-bits='64' id='b4f196a3'/>
    <pointer-type-def type-id='1ac74ba4' size-in-bits='64' id='c4edefbb'/>
    <function-decl name='eos_material_list_destroy' mangled-name='eos_material_list_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_material_list_destroy@@eos_0'>
      <parameter type-id='c4edefbb'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='open.c' language='LANG_C11'>
    <class-decl name='eos_open_options' size-in-bits='704' is-struct='yes' visibility='default' id='6011ebf2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='format' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='material' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='part' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='units' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='fields' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='axes' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='names' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='file_units' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='ion_mass' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='limits' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='eos_open_options' type-id='6011ebf2' id='d66e6caf'/>
    <qualified-type-def type-id='d66e6caf' const='yes' id='98bc0f1f'/>
    <pointer-type-def type-id='98bc0f1f' size-in-bits='64' id='a50bf06f'/>
    <pointer-type-def type-id='c4edefbb' size-in-bits='64' id='93902143'/>
    <function-decl name='eos_format_name' mangled-name='eos_format_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_format_name@@eos_0'>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_table_open' mangled-name='eos_table_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_open@@eos_0'>
      <parameter type-id='ccadb181'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a50bf06f'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_material_list_read' mangled-name='eos_material_list_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_material_list_read@@eos_0'>
      <parameter type-id='93902143'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a50bf06f'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='save.c' language='LANG_C11'>
    <class-decl name='eos_save_options' size-in-bits='320' is-struct='yes' visibility='default' id='5257ee33'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='format' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='overwrite' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='compress' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='progress' type-id='7a8b0af6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='eos_save_options' type-id='5257ee33' id='fa99355a'/>
    <typedef-decl name='eos_staged_watcher' type-id='b77bdc37' id='7379fb03'/>
    <qualified-type-def type-id='fa99355a' const='yes' id='45154dea'/>
    <pointer-type-def type-id='45154dea' size-in-bits='64' id='80896540'/>
    <qualified-type-def type-id='1c376b70' const='yes' id='fd6dd583'/>
    <pointer-type-def type-id='fd6dd583' size-in-bits='64' id='9ce7590b'/>
    <pointer-type-def type-id='7379fb03' size-in-bits='64' id='3a1d83e4'/>
    <function-decl name='eos_detail_watch_saving' mangled-name='eos_detail_watch_saving' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_detail_watch_saving@@eos_private_0.2.0'>
      <parameter type-id='3a1d83e4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='eos_table_save_set' mangled-name='eos_table_save_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_save_set@@eos_0'>
      <parameter type-id='9ce7590b'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80896540'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_table_save' mangled-name='eos_table_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_save@@eos_0'>
      <parameter type-id='1c376b70'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80896540'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-type size-in-bits='64' id='b77bdc37'>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='path.c' language='LANG_C11'>
    <class-decl name='eos_plan_options' size-in-bits='960' is-struct='yes' visibility='default' id='56275f0d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='given' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='get' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='device' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='method' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='log' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='outside' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='root' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='search' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='storage' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='threads' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='limits' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='floor' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='mix' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='phases' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='eos_path' type-id='80338e40' id='b78b4d3d'/>
    <typedef-decl name='eos_plan_options' type-id='56275f0d' id='f4756c08'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='b78b4d3d' const='yes' id='cc52734d'/>
    <pointer-type-def type-id='cc52734d' size-in-bits='64' id='0ccbab25'/>
    <qualified-type-def type-id='f4756c08' const='yes' id='9676c6f8'/>
    <pointer-type-def type-id='9676c6f8' size-in-bits='64' id='aefafc96'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <pointer-type-def type-id='b78b4d3d' size-in-bits='64' id='bca560a6'/>
    <pointer-type-def type-id='bca560a6' size-in-bits='64' id='8456fc64'/>
    <class-decl name='eos_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='ae01f189'/>
    <class-decl name='eos_path' is-struct='yes' visibility='default' is-declaration-only='yes' id='80338e40'/>
    <function-decl name='eos_path_create' mangled-name='eos_path_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_path_create@@eos_0.2'>
      <parameter type-id='8456fc64'/>
      <parameter type-id='1c376b70'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='aefafc96'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_path_destroy' mangled-name='eos_path_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_path_destroy@@eos_0.2'>
      <parameter type-id='bca560a6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='eos_path_column' mangled-name='eos_path_column' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_path_column@@eos_0.2'>
      <parameter type-id='0ccbab25'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='2225d7a8'/>
    </function-decl>
    <function-decl name='eos_path_flags' mangled-name='eos_path_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_path_flags@@eos_0.2'>
      <parameter type-id='0ccbab25'/>
      <return type-id='a6798dcc'/>
    </function-decl>
    <function-decl name='eos_path_describe_flags' mangled-name='eos_path_describe_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_path_describe_flags@@eos_0.2'>
      <parameter type-id='0ccbab25'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_path_message' mangled-name='eos_path_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_path_message@@eos_0.2'>
      <parameter type-id='0ccbab25'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='attach.c' language='LANG_C11'>
    <typedef-decl name='eos_model_view' type-id='5f21e8ac' id='b5299ccd'/>
    <typedef-decl name='eos_plan' type-id='c7329eb0' id='6082c4dd'/>
    <typedef-decl name='eos_view' type-id='989b7e52' id='997e5b87'/>
    <qualified-type-def type-id='6082c4dd' const='yes' id='74fbcc0d'/>
    <pointer-type-def type-id='74fbcc0d' size-in-bits='64' id='4f626165'/>
    <pointer-type-def type-id='b5299ccd' size-in-bits='64' id='0984705a'/>
    <pointer-type-def type-id='6082c4dd' size-in-bits='64' id='7c891366'/>
    <pointer-type-def type-id='7c891366' size-in-bits='64' id='57c960a4'/>
    <pointer-type-def type-id='997e5b87' size-in-bits='64' id='204e56b0'/>
    <class-decl name='eos_view' is-struct='yes' visibility='default' is-declaration-only='yes' id='989b7e52'/>
    <class-decl name='eos_model_view' is-struct='yes' visibility='default' is-declaration-only='yes' id='5f21e8ac'/>
    <class-decl name='eos_plan' is-struct='yes' visibility='default' is-declaration-only='yes' id='c7329eb0'/>
    <function-decl name='eos_plan_block_size' mangled-name='eos_plan_block_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_block_size@@eos_0'>
      <parameter type-id='4f626165'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_plan_export' mangled-name='eos_plan_export' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_export@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_plan_attach' mangled-name='eos_plan_attach' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_attach@@eos_0'>
      <parameter type-id='57c960a4'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='aefafc96'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_plan_attach_view_for_layout' mangled-name='eos_plan_attach_view_for_layout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_attach_view_for_layout@@eos_0.2'>
      <parameter type-id='204e56b0'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_model_attach_view_for_layout' mangled-name='eos_model_attach_view_for_layout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_model_attach_view_for_layout@@eos_0.2'>
      <parameter type-id='0984705a'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='eval.c' language='LANG_C11'>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='eos_array' size-in-bits='192' is-struct='yes' visibility='default' id='b3042ad4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stride' type-id='fc84bffe' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='type' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='eos_batch' size-in-bits='640' is-struct='yes' visibility='default' id='fa50ffa9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='in' type-id='9fa3e09f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='out' type-id='9fa3e09f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='flags' type-id='90421557' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='flags_stride' type-id='fc84bffe' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='materials' type-id='1f526493' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='materials_stride' type-id='fc84bffe' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='counts' type-id='a23257cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='stream' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='eos_counts' size-in-bits='2112' is-struct='yes' visibility='default' id='6d0e5aa7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='flagged' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='by_bit' type-id='c830a673' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='eos_array' type-id='b3042ad4' id='2edac5df'/>
    <typedef-decl name='eos_batch' type-id='fa50ffa9' id='5482f702'/>
    <typedef-decl name='eos_counts' type-id='6d0e5aa7' id='758ce0a2'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='ptrdiff_t' type-id='95e97e5f' id='fc84bffe'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='2048' id='c830a673'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <qualified-type-def type-id='a6370261' const='yes' id='9b369e3e'/>
    <pointer-type-def type-id='9b369e3e' size-in-bits='64' id='6afad97c'/>
    <qualified-type-def type-id='2edac5df' const='yes' id='fbc73c6f'/>
    <pointer-type-def type-id='fbc73c6f' size-in-bits='64' id='9fa3e09f'/>
    <qualified-type-def type-id='5482f702' const='yes' id='823aeb12'/>
    <pointer-type-def type-id='823aeb12' size-in-bits='64' id='3ac04928'/>
    <qualified-type-def type-id='3ff5601b' const='yes' id='922df12b'/>
    <pointer-type-def type-id='922df12b' size-in-bits='64' id='1f526493'/>
    <qualified-type-def type-id='7408d286' const='yes' id='8f9cc539'/>
    <pointer-type-def type-id='8f9cc539' size-in-bits='64' id='26ca3ce9'/>
    <pointer-type-def type-id='758ce0a2' size-in-bits='64' id='a23257cf'/>
    <function-decl name='eos_eval_batch' mangled-name='eos_eval_batch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_eval_batch@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='3ac04928'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_eval' mangled-name='eos_eval' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_eval@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='6afad97c'/>
      <parameter type-id='26ca3ce9'/>
      <parameter type-id='90421557'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='model.c' language='LANG_C11'>
    <typedef-decl name='eos_model' type-id='05b48f94' id='164ecca3'/>
    <qualified-type-def type-id='164ecca3' const='yes' id='dea794d3'/>
    <pointer-type-def type-id='dea794d3' size-in-bits='64' id='7acf83fb'/>
    <pointer-type-def type-id='4f626165' size-in-bits='64' id='46df2f5d'/>
    <pointer-type-def type-id='164ecca3' size-in-bits='64' id='4e3c3b52'/>
    <pointer-type-def type-id='4e3c3b52' size-in-bits='64' id='a0d19de8'/>
    <class-decl name='eos_model' is-struct='yes' visibility='default' is-declaration-only='yes' id='05b48f94'/>
    <function-decl name='eos_model_create' mangled-name='eos_model_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_model_create@@eos_0.2'>
      <parameter type-id='a0d19de8'/>
      <parameter type-id='1c376b70'/>
      <parameter type-id='aefafc96'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_model_attach' mangled-name='eos_model_attach' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_model_attach@@eos_0.2'>
      <parameter type-id='a0d19de8'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='aefafc96'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_model_destroy' mangled-name='eos_model_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_model_destroy@@eos_0.2'>
      <parameter type-id='4e3c3b52'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='eos_model_view_for_layout' mangled-name='eos_model_view_for_layout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_model_view_for_layout@@eos_0.2'>
      <parameter type-id='7acf83fb'/>
      <parameter type-id='0984705a'/>
      <parameter type-id='8f92235e'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_model_get_plan' mangled-name='eos_model_get_plan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_model_get_plan@@eos_0.2'>
      <parameter type-id='7acf83fb'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='46df2f5d'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_model_block_size' mangled-name='eos_model_block_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_model_block_size@@eos_0.2'>
      <parameter type-id='7acf83fb'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_model_export' mangled-name='eos_model_export' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_model_export@@eos_0.2'>
      <parameter type-id='7acf83fb'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='model_open.c' language='LANG_C11'>
    <class-decl name='eos_model' is-struct='yes' visibility='default' is-declaration-only='yes' id='05b48f95'/>
    <function-decl name='eos_model_open' mangled-name='eos_model_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_model_open@@eos_0.2'>
      <parameter type-id='a0d19de8'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='plan.c' language='LANG_C11'>
    <function-decl name='eos_plan_create' mangled-name='eos_plan_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_create@@eos_0'>
      <parameter type-id='57c960a4'/>
      <parameter type-id='1c376b70'/>
      <parameter type-id='aefafc96'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_plan_create_set' mangled-name='eos_plan_create_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_create_set@@eos_0'>
      <parameter type-id='57c960a4'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9ce7590b'/>
      <parameter type-id='1f526493'/>
      <parameter type-id='aefafc96'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_plan_create_mixture' mangled-name='eos_plan_create_mixture' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_create_mixture@@eos_0.2'>
      <parameter type-id='57c960a4'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='9ce7590b'/>
      <parameter type-id='aefafc96'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_plan_destroy' mangled-name='eos_plan_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_destroy@@eos_0'>
      <parameter type-id='7c891366'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='eos_plan_input_count' mangled-name='eos_plan_input_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_input_count@@eos_0'>
      <parameter type-id='4f626165'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_plan_output_count' mangled-name='eos_plan_output_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_output_count@@eos_0'>
      <parameter type-id='4f626165'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_plan_input_name' mangled-name='eos_plan_input_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_input_name@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_plan_input_units' mangled-name='eos_plan_input_units' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_input_units@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_plan_output_name' mangled-name='eos_plan_output_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_output_name@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_plan_output_units' mangled-name='eos_plan_output_units' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_output_units@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_plan_device' mangled-name='eos_plan_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_device@@eos_0'>
      <parameter type-id='4f626165'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_plan_log' mangled-name='eos_plan_log' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_log@@eos_0.2'>
      <parameter type-id='4f626165'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_plan_kernel' mangled-name='eos_plan_kernel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_kernel@@eos_0.2'>
      <parameter type-id='4f626165'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_plan_describe_flags' mangled-name='eos_plan_describe_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_describe_flags@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_plan_view_for_layout' mangled-name='eos_plan_view_for_layout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_plan_view_for_layout@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='204e56b0'/>
      <parameter type-id='8f92235e'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='xyf.c' language='LANG_C11'>
    <typedef-decl name='eos_xyf_view' type-id='0edae876' id='912e0757'/>
    <qualified-type-def type-id='18464a79' const='yes' id='8d36db06'/>
    <pointer-type-def type-id='8d36db06' size-in-bits='64' id='795b0644'/>
    <pointer-type-def type-id='18464a79' size-in-bits='64' id='d0213a91'/>
    <pointer-type-def type-id='912e0757' size-in-bits='64' id='b129ce2c'/>
    <class-decl name='double3' is-struct='yes' visibility='default' is-declaration-only='yes' id='18464a79'/>
    <class-decl name='eos_xyf_view' is-struct='yes' visibility='default' is-declaration-only='yes' id='0edae876'/>
    <function-decl name='eos_xyf_wrap' mangled-name='eos_xyf_wrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_xyf_wrap@@eos_0'>
      <parameter type-id='57c960a4'/>
      <parameter type-id='795b0644'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='aefafc96'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_xyf_search' mangled-name='eos_xyf_search' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_xyf_search@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='795b0644'/>
      <parameter type-id='90421557'/>
      <parameter type-id='90421557'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_xyf_eval' mangled-name='eos_xyf_eval' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_xyf_eval@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='d0213a91'/>
      <parameter type-id='90421557'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_xyf_view_for_layout' mangled-name='eos_xyf_view_for_layout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_xyf_view_for_layout@@eos_0'>
      <parameter type-id='4f626165'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b129ce2c'/>
      <parameter type-id='8f92235e'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='points.c' language='LANG_C11'>
    <class-decl name='eos_points_options' size-in-bits='384' is-struct='yes' visibility='default' id='b2fa1969'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='input_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='inputs' type-id='2225d7a8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='limits' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='table_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='tables' type-id='9ce7590b' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='eos_points' type-id='e68683d4' id='ab956c81'/>
    <typedef-decl name='eos_points_options' type-id='b2fa1969' id='552665d4'/>
    <qualified-type-def type-id='ab956c81' const='yes' id='e2923df1'/>
    <pointer-type-def type-id='e2923df1' size-in-bits='64' id='87375fc1'/>
    <qualified-type-def type-id='552665d4' const='yes' id='987e4384'/>
    <pointer-type-def type-id='987e4384' size-in-bits='64' id='bcc48aea'/>
    <pointer-type-def type-id='ab956c81' size-in-bits='64' id='163ecfa2'/>
    <pointer-type-def type-id='163ecfa2' size-in-bits='64' id='8ce0b318'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <function-decl name='eos_points_open' mangled-name='eos_points_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_points_open@@eos_0'>
      <parameter type-id='8ce0b318'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='bcc48aea'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_points_read' mangled-name='eos_points_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_points_read@@eos_0'>
      <parameter type-id='163ecfa2'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='26ca3ce9'/>
      <parameter type-id='78c01427'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_points_progress' mangled-name='eos_points_progress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_points_progress@@eos_0'>
      <parameter type-id='87375fc1'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='eos_points_notice' mangled-name='eos_points_notice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_points_notice@@eos_0'>
      <parameter type-id='87375fc1'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='eos_points_destroy' mangled-name='eos_points_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_points_destroy@@eos_0'>
      <parameter type-id='163ecfa2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='eos_points' is-struct='yes' visibility='default' is-declaration-only='yes' id='e68683d4'/>
  </abi-instr>
  <abi-instr address-size='64' path='fill.c' language='LANG_C11'>
    <typedef-decl name='eos_rng' type-id='4a506f6c' id='dbbd5c93'/>
    <pointer-type-def type-id='dbbd5c93' size-in-bits='64' id='3790e68a'/>
    <class-decl name='eos_rng' is-struct='yes' visibility='default' is-declaration-only='yes' id='4a506f6c'/>
    <function-decl name='eos_rng_fill_uint32' mangled-name='eos_rng_fill_uint32' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_fill_uint32@@eos_0'>
      <parameter type-id='3790e68a'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='90421557'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_rng_fill_uniform' mangled-name='eos_rng_fill_uniform' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_fill_uniform@@eos_0'>
      <parameter type-id='3790e68a'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_rng_fill_log_uniform' mangled-name='eos_rng_fill_log_uniform' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_fill_log_uniform@@eos_0'>
      <parameter type-id='3790e68a'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_rng_fill_normal' mangled-name='eos_rng_fill_normal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_fill_normal@@eos_0'>
      <parameter type-id='3790e68a'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='rng.c' language='LANG_C11'>
    <class-decl name='eos_rng_options' size-in-bits='384' is-struct='yes' visibility='default' id='3de6c191'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='generator' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='device' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='subsequence' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='eos_mtgp32' type-id='de5a30ec' id='41678779'/>
    <typedef-decl name='eos_rng_options' type-id='3de6c191' id='83adf35a'/>
    <qualified-type-def type-id='83adf35a' const='yes' id='71bfd36a'/>
    <pointer-type-def type-id='71bfd36a' size-in-bits='64' id='50f98dc0'/>
    <pointer-type-def type-id='41678779' size-in-bits='64' id='e3a7ae5a'/>
    <pointer-type-def type-id='3790e68a' size-in-bits='64' id='191b0de0'/>
    <class-decl name='eos_mtgp32' is-struct='yes' visibility='default' is-declaration-only='yes' id='de5a30ec'/>
    <function-decl name='eos_rng_create' mangled-name='eos_rng_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_create@@eos_0'>
      <parameter type-id='191b0de0'/>
      <parameter type-id='50f98dc0'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_rng_destroy' mangled-name='eos_rng_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_destroy@@eos_0'>
      <parameter type-id='3790e68a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='eos_rng_skip' mangled-name='eos_rng_skip' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_skip@@eos_0'>
      <parameter type-id='3790e68a'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_rng_mtgp32' mangled-name='eos_rng_mtgp32' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_mtgp32@@eos_0'>
      <parameter type-id='3790e68a'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='e3a7ae5a'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_rng_check' mangled-name='eos_rng_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_check@@eos_0'>
      <parameter type-id='3790e68a'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='state.c' language='LANG_C11'>
    <qualified-type-def type-id='dbbd5c93' const='yes' id='f652d623'/>
    <pointer-type-def type-id='f652d623' size-in-bits='64' id='cd66f02b'/>
    <function-decl name='eos_rng_state_size' mangled-name='eos_rng_state_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_state_size@@eos_0'>
      <parameter type-id='cd66f02b'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_rng_save' mangled-name='eos_rng_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_save@@eos_0'>
      <parameter type-id='cd66f02b'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_rng_restore' mangled-name='eos_rng_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_rng_restore@@eos_0'>
      <parameter type-id='3790e68a'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='table.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <class-decl name='eos_note' size-in-bits='128' is-struct='yes' visibility='default' id='aa906c07'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='key' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='eos_variable' size-in-bits='448' is-struct='yes' visibility='default' id='15c7bd4b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='units' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='values' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='traits' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='shift' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='title' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='eos_note' type-id='aa906c07' id='2172e8b2'/>
    <typedef-decl name='eos_table' type-id='ae01f18a' id='3ffab5aa'/>
    <typedef-decl name='eos_variable' type-id='15c7bd4b' id='20bb2082'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='2172e8b2' const='yes' id='f1512ba2'/>
    <pointer-type-def type-id='f1512ba2' size-in-bits='64' id='6ac78718'/>
    <qualified-type-def type-id='3ffab5aa' const='yes' id='7657ccfa'/>
    <pointer-type-def type-id='7657ccfa' size-in-bits='64' id='1c376b70'/>
    <qualified-type-def type-id='20bb2082' const='yes' id='ec923292'/>
    <pointer-type-def type-id='ec923292' size-in-bits='64' id='2225d7a8'/>
    <pointer-type-def type-id='2225d7a8' size-in-bits='64' id='439241a6'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <function-decl name='eos_table_rank' mangled-name='eos_table_rank' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_rank@@eos_0'>
      <parameter type-id='1c376b70'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_table_field_count' mangled-name='eos_table_field_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_field_count@@eos_0'>
      <parameter type-id='1c376b70'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_table_note_count' mangled-name='eos_table_note_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_note_count@@eos_0'>
      <parameter type-id='1c376b70'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_table_axis' mangled-name='eos_table_axis' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_axis@@eos_0'>
      <parameter type-id='1c376b70'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='2225d7a8'/>
    </function-decl>
    <function-decl name='eos_table_field' mangled-name='eos_table_field' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_field@@eos_0'>
      <parameter type-id='1c376b70'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='2225d7a8'/>
    </function-decl>
    <function-decl name='eos_table_note' mangled-name='eos_table_note' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_note@@eos_0'>
      <parameter type-id='1c376b70'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='6ac78718'/>
    </function-decl>
    <function-decl name='eos_table_stride' mangled-name='eos_table_stride' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_stride@@eos_0'>
      <parameter type-id='1c376b70'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='eos_table_find' mangled-name='eos_table_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_find@@eos_0'>
      <parameter type-id='1c376b70'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='439241a6'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_table_range' mangled-name='eos_table_range' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_range@@eos_0'>
      <parameter type-id='1c376b70'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='7408d286'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <class-decl name='eos_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='ae01f18a'/>
  </abi-instr>
  <abi-instr address-size='64' path='table_build.c' language='LANG_C11'>
    <class-decl name='eos_table_data' size-in-bits='512' is-struct='yes' visibility='default' id='0ae836b2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='axis_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='axes' type-id='2225d7a8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='field_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='fields' type-id='2225d7a8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='note_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='notes' type-id='6ac78718' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='order' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='eos_table_data' type-id='0ae836b2' id='aa492537'/>
    <qualified-type-def type-id='aa492537' const='yes' id='1da28127'/>
    <pointer-type-def type-id='1da28127' size-in-bits='64' id='b3d12777'/>
    <pointer-type-def type-id='3ffab5aa' size-in-bits='64' id='efecbd31'/>
    <pointer-type-def type-id='efecbd31' size-in-bits='64' id='ccadb181'/>
    <function-decl name='eos_table_destroy' mangled-name='eos_table_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_destroy@@eos_0'>
      <parameter type-id='efecbd31'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='eos_table_create' mangled-name='eos_table_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_table_create@@eos_0'>
      <parameter type-id='ccadb181'/>
      <parameter type-id='b3d12777'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='vec.c' language='LANG_C11'>
    <enum-decl name='eos_vec_operation' id='72b68866'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='EOS_VEC_ADD' value='1'/>
      <enumerator name='EOS_VEC_SUB' value='2'/>
      <enumerator name='EOS_VEC_MUL' value='3'/>
      <enumerator name='EOS_VEC_SCALE' value='4'/>
      <enumerator name='EOS_VEC_LERP' value='5'/>
      <enumerator name='EOS_VEC_AXPY' value='6'/>
      <enumerator name='EOS_VEC_SQUARE' value='7'/>
      <enumerator name='EOS_VEC_SQUARE_PLUS_ONE' value='8'/>
      <enumerator name='EOS_VEC_TIMES_SUCCESSOR' value='9'/>
      <enumerator name='EOS_VEC_DOT' value='10'/>
      <enumerator name='EOS_VEC_CROSS' value='11'/>
      <enumerator name='EOS_VEC_NORM' value='12'/>
      <enumerator name='EOS_VEC_NORMALIZE' value='13'/>
      <enumerator name='EOS_VEC_DISTANCE' value='14'/>
      <enumerator name='EOS_VEC_COS_ANGLE' value='15'/>
      <enumerator name='EOS_VEC_TRIANGLE_AREA' value='16'/>
    </enum-decl>
    <enum-decl name='eos_vec_reduction' id='13fe0772'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='EOS_VEC_SUM' value='101'/>
      <enumerator name='EOS_VEC_MIN' value='102'/>
      <enumerator name='EOS_VEC_MAX' value='103'/>
    </enum-decl>
    <class-decl name='eos_vec_batch' size-in-bits='640' is-struct='yes' visibility='default' id='fe57ff6c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='components' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='type' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='a' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='b' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='c' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='out' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='scalar' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='device' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='stream' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='eos_vec_batch' type-id='fe57ff6c' id='4e5412f7'/>
    <typedef-decl name='eos_vec_operation' type-id='72b68866' id='0ec47c52'/>
    <typedef-decl name='eos_vec_reduction' type-id='13fe0772' id='b4f247c6'/>
    <qualified-type-def type-id='4e5412f7' const='yes' id='4adeb847'/>
    <pointer-type-def type-id='4adeb847' size-in-bits='64' id='499c5397'/>
    <function-decl name='eos_vec_apply' mangled-name='eos_vec_apply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_vec_apply@@eos_0'>
      <parameter type-id='0ec47c52'/>
      <parameter type-id='499c5397'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_vec_reduce' mangled-name='eos_vec_reduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_vec_reduce@@eos_0'>
      <parameter type-id='b4f247c6'/>
      <parameter type-id='499c5397'/>
      <parameter type-id='7408d286'/>
      <return type-id='55bd8838'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
