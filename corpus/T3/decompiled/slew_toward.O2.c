void FUN_00101150(float param_1,float *param_2,int param_3)

{
  int iVar1;
  float *pfVar2;
  float *pfVar3;
  float fVar4;
  
  if (0 < param_3) {
    iVar1 = 2;
    pfVar3 = param_2;
    do {
      fVar4 = param_1 - *pfVar3;
      if (0.0 < fVar4) {
        fVar4 = fVar4 * 0.25;
      }
      else {
        fVar4 = fVar4 / (float)iVar1;
      }
      pfVar2 = pfVar3 + 1;
      iVar1 = iVar1 + 1;
      *pfVar3 = *pfVar3 + fVar4;
      pfVar3 = pfVar2;
    } while (pfVar2 != param_2 + param_3);
  }
  return;
}
