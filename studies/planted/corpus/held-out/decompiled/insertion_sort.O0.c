void FUN_00101159(long param_1,int param_2)

{
  int iVar1;
  int local_14;
  int local_10;
  
  for (local_14 = 1; local_14 < param_2; local_14 = local_14 + 1) {
    iVar1 = *(int *)(param_1 + (long)local_14 * 4);
    local_10 = local_14;
    while ((local_10 = local_10 + -1, -1 < local_10 &&
           (iVar1 < *(int *)(param_1 + (long)local_10 * 4)))) {
      *(undefined4 *)(param_1 + ((long)local_10 + 1) * 4) =
           *(undefined4 *)(param_1 + (long)local_10 * 4);
    }
    *(int *)(((long)local_10 + 1) * 4 + param_1) = iVar1;
  }
  return;
}
