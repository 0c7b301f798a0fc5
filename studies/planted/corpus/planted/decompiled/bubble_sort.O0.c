void FUN_00101159(long param_1,int param_2)

{
  undefined4 uVar1;
  int local_14;
  int local_10;
  
  for (local_14 = 0; local_14 < param_2 + -1; local_14 = local_14 + 1) {
    for (local_10 = 0; local_10 < (param_2 - local_14) + -1; local_10 = local_10 + 1) {
      if (*(int *)(param_1 + ((long)local_10 + 1) * 4) < *(int *)(param_1 + (long)local_10 * 4)) {
        uVar1 = *(undefined4 *)(param_1 + (long)local_10 * 4);
        *(undefined4 *)(param_1 + (long)local_10 * 4) =
             *(undefined4 *)(param_1 + ((long)local_10 + 1) * 4);
        *(undefined4 *)(((long)local_10 + 1) * 4 + param_1) = uVar1;
      }
    }
  }
  return;
}
