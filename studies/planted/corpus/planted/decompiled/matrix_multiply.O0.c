void FUN_00101159(long param_1,long param_2,long param_3,int param_4)

{
  int local_18;
  int local_14;
  int local_10;
  int local_c;
  
  for (local_18 = 0; local_18 < param_4; local_18 = local_18 + 1) {
    for (local_14 = 0; local_14 < param_4; local_14 = local_14 + 1) {
      local_10 = 0;
      for (local_c = 0; local_c < param_4; local_c = local_c + 1) {
        local_10 = local_10 +
                   *(int *)(param_2 + (long)(local_14 + local_c * param_4) * 4) *
                   *(int *)(param_1 + (long)(local_c + local_18 * param_4) * 4);
      }
      *(int *)((long)(local_14 + local_18 * param_4) * 4 + param_3) = local_10;
    }
  }
  return;
}
