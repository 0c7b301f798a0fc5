void FUN_00101149(float param_1,long param_2,int param_3)

{
  float fVar1;
  int local_10;
  
  for (local_10 = 0; local_10 < param_3; local_10 = local_10 + 1) {
    fVar1 = param_1 - *(float *)(param_2 + (long)local_10 * 4);
    if (fVar1 <= 0.0) {
      fVar1 = fVar1 / (float)(local_10 + 2);
    }
    else {
      fVar1 = fVar1 / 4.0;
    }
    *(float *)(param_2 + (long)local_10 * 4) = fVar1 + *(float *)(param_2 + (long)local_10 * 4);
  }
  return;
}
