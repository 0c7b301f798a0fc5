int FUN_00101149(long param_1,int param_2,int param_3)

{
  int local_c;
  
  local_c = 0;
  while( true ) {
    if (param_2 <= local_c) {
      return -1;
    }
    if (param_3 == *(int *)(param_1 + (long)local_c * 4)) break;
    local_c = local_c + 1;
  }
  return local_c;
}
