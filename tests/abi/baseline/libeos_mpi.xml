<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libeos_mpi.so.0'>
  <elf-function-symbols>
    <elf-symbol name='eos_mpi_share_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_mpi_share_create_model' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_mpi_share_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_mpi_share_gpu' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_mpi_share_model' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_mpi_share_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_mpi_share_open_model' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='eos_mpi_share_plan' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='share.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='eos_status' id='6b97183c'>
      <underlying-type type-id='9cac1fee'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='MPI_Comm' type-id='ede5c707' id='0013bf71'/>
    <typedef-decl name='eos_model' type-id='05b48f94' id='164ecca3'/>
    <typedef-decl name='eos_mpi_share' type-id='509f1ff9' id='1aec7a4a'/>
    <typedef-decl name='eos_open_options' type-id='6011ebf2' id='d66e6caf'/>
    <typedef-decl name='eos_plan' type-id='c7329eb0' id='6082c4dd'/>
    <typedef-decl name='eos_plan_options' type-id='56275f0d' id='f4756c08'/>
    <typedef-decl name='eos_status' type-id='6b97183c' id='55bd8838'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='164ecca3' const='yes' id='dea794d3'/>
    <pointer-type-def type-id='dea794d3' size-in-bits='64' id='7acf83fb'/>
    <qualified-type-def type-id='1aec7a4a' const='yes' id='81cd18ba'/>
    <pointer-type-def type-id='81cd18ba' size-in-bits='64' id='e5ddaab0'/>
    <qualified-type-def type-id='d66e6caf' const='yes' id='98bc0f1f'/>
    <pointer-type-def type-id='98bc0f1f' size-in-bits='64' id='a50bf06f'/>
    <qualified-type-def type-id='6082c4dd' const='yes' id='74fbcc0d'/>
    <pointer-type-def type-id='74fbcc0d' size-in-bits='64' id='4f626165'/>
    <qualified-type-def type-id='f4756c08' const='yes' id='9676c6f8'/>
    <pointer-type-def type-id='9676c6f8' size-in-bits='64' id='aefafc96'/>
    <pointer-type-def type-id='1aec7a4a' size-in-bits='64' id='9b59f951'/>
    <pointer-type-def type-id='9b59f951' size-in-bits='64' id='09a3bca1'/>
    <pointer-type-def type-id='7f6f351f' size-in-bits='64' id='ede5c707'/>
    <class-decl name='eos_model' is-struct='yes' visibility='default' is-declaration-only='yes' id='05b48f94'/>
    <class-decl name='eos_plan' is-struct='yes' visibility='default' is-declaration-only='yes' id='c7329eb0'/>
    <class-decl name='ompi_communicator_t' is-struct='yes' visibility='default' is-declaration-only='yes' id='7f6f351f'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='eos_open_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='6011ebf2'/>
    <class-decl name='eos_plan_options' is-struct='yes' visibility='default' is-declaration-only='yes' id='56275f0d'/>
    <class-decl name='eos_mpi_share' is-struct='yes' visibility='default' is-declaration-only='yes' id='509f1ff9'/>
    <function-decl name='eos_mpi_share_open' mangled-name='eos_mpi_share_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_mpi_share_open'>
      <parameter type-id='09a3bca1'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a50bf06f'/>
      <parameter type-id='aefafc96'/>
      <parameter type-id='0013bf71'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_mpi_share_create' mangled-name='eos_mpi_share_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_mpi_share_create'>
      <parameter type-id='09a3bca1'/>
      <parameter type-id='4f626165'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='aefafc96'/>
      <parameter type-id='0013bf71'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_mpi_share_open_model' mangled-name='eos_mpi_share_open_model' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_mpi_share_open_model'>
      <parameter type-id='09a3bca1'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a50bf06f'/>
      <parameter type-id='aefafc96'/>
      <parameter type-id='0013bf71'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_mpi_share_create_model' mangled-name='eos_mpi_share_create_model' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_mpi_share_create_model'>
      <parameter type-id='09a3bca1'/>
      <parameter type-id='7acf83fb'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='aefafc96'/>
      <parameter type-id='0013bf71'/>
      <return type-id='55bd8838'/>
    </function-decl>
    <function-decl name='eos_mpi_share_plan' mangled-name='eos_mpi_share_plan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_mpi_share_plan'>
      <parameter type-id='e5ddaab0'/>
      <return type-id='4f626165'/>
    </function-decl>
    <function-decl name='eos_mpi_share_model' mangled-name='eos_mpi_share_model' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_mpi_share_model'>
      <parameter type-id='e5ddaab0'/>
      <return type-id='7acf83fb'/>
    </function-decl>
    <function-decl name='eos_mpi_share_gpu' mangled-name='eos_mpi_share_gpu' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_mpi_share_gpu'>
      <parameter type-id='e5ddaab0'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='eos_mpi_share_destroy' mangled-name='eos_mpi_share_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='eos_mpi_share_destroy'>
      <parameter type-id='9b59f951'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
