void FUN_00101149(float param_1,float *param_2,int param_3)

{
  float *pfVar1;
  int iVar2;
  float fVar3;
  
  if (0 < param_3) {
    pfVar1 = param_2 + param_3;
    iVar2 = 2;
    do {
      fVar3 = param_1 - *param_2;
      if (0.0 < fVar3) {
        fVar3 = fVar3 * 0.25;
      }
      else {
        fVar3 = fVar3 / (float)iVar2;
      }
      *param_2 = *param_2 + fVar3;
      param_2 = param_2 + 1;
      iVar2 = iVar2 + 1;
    } while (param_2 != pfVar1);
  }
  return;
}
