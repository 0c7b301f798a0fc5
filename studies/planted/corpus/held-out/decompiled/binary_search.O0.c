int FUN_00101149(long param_1,int param_2,int param_3)

{
  int iVar1;
  int local_14;
  int local_10;
  
  local_14 = 0;
  local_10 = param_2 + -1;
  while( true ) {
    if (local_10 < local_14) {
      return -1;
    }
    iVar1 = local_14 + (local_10 - local_14) / 2;
    if (param_3 == *(int *)(param_1 + (long)iVar1 * 4)) break;
    if (*(int *)(param_1 + (long)iVar1 * 4) < param_3) {
      local_14 = iVar1 + 1;
    }
    else {
      local_10 = iVar1 + -1;
    }
  }
  return iVar1;
}
