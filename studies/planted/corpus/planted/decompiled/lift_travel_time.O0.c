int FUN_00101149(long param_1,int param_2)

{
  int iVar1;
  int iVar2;
  int local_14;
  int local_10;
  int local_c;
  
  local_14 = 0;
  local_10 = 0;
  for (local_c = 0; local_c < param_2; local_c = local_c + 1) {
    if (local_10 != *(int *)(param_1 + (long)local_c * 4)) {
      iVar1 = *(int *)(param_1 + (long)local_c * 4) - local_10;
      if (iVar1 < 1) {
        iVar1 = -iVar1;
      }
      if (local_10 < *(int *)(param_1 + (long)local_c * 4)) {
        iVar2 = 3;
      }
      else {
        iVar2 = 2;
      }
      local_14 = local_14 + iVar1 * iVar2 + 7;
      local_10 = *(int *)(param_1 + (long)local_c * 4);
    }
  }
  return local_14;
}
