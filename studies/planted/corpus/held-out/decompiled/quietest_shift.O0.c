int FUN_00101149(long param_1,int param_2)

{
  int iVar1;
  int local_18;
  int local_14;
  int local_10;
  
  local_18 = -1;
  local_14 = 0;
  for (local_10 = 0; local_10 + 2 < param_2; local_10 = local_10 + 2) {
    iVar1 = *(int *)(param_1 + ((long)local_10 + 2) * 4) +
            *(int *)(param_1 + (long)local_10 * 4) * 2 +
            *(int *)(param_1 + ((long)local_10 + 1) * 4);
    if ((local_18 < 0) || (iVar1 < local_14)) {
      local_18 = local_10;
      local_14 = iVar1;
    }
  }
  return local_18;
}
