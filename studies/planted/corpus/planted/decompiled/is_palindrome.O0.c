undefined8 FUN_00101149(char *param_1)

{
  size_t sVar1;
  int local_10;
  int local_c;
  
  local_10 = 0;
  sVar1 = strlen(param_1);
  local_c = (int)sVar1;
  while( true ) {
    local_c = local_c + -1;
    if (local_c <= local_10) {
      return 1;
    }
    if (param_1[local_10] != param_1[local_c]) break;
    local_10 = local_10 + 1;
  }
  return 0;
}
