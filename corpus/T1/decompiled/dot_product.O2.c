float FUN_00101150(long param_1,long param_2,int param_3)

{
  float *pfVar1;
  float *pfVar2;
  long lVar3;
  float fVar4;
  
  if (0 < param_3) {
    lVar3 = 0;
    fVar4 = 0.0;
    do {
      pfVar1 = (float *)(param_1 + lVar3);
      pfVar2 = (float *)(param_2 + lVar3);
      lVar3 = lVar3 + 4;
      fVar4 = fVar4 + *pfVar1 * *pfVar2;
    } while ((long)param_3 * 4 != lVar3);
    return fVar4;
  }
  return 0.0;
}
