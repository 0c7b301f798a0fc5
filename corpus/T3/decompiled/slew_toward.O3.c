void FUN_00101150(float param_1,float *param_2,int param_3)

{
  float fVar1;
  int iVar2;
  float *pfVar3;
  float *pfVar4;
  float fVar5;
  float fVar6;
  
  if (0 < param_3) {
    iVar2 = 2;
    pfVar3 = param_2;
    do {
      while( true ) {
        fVar1 = *pfVar3;
        fVar5 = param_1 - fVar1;
        if (fVar5 <= 0.0) break;
        pfVar4 = pfVar3 + 1;
        iVar2 = iVar2 + 1;
        *pfVar3 = fVar5 * 0.25 + fVar1;
        pfVar3 = pfVar4;
        if (param_2 + param_3 == pfVar4) {
          return;
        }
      }
      pfVar4 = pfVar3 + 1;
      fVar6 = (float)iVar2;
      iVar2 = iVar2 + 1;
      *pfVar3 = fVar5 / fVar6 + fVar1;
      pfVar3 = pfVar4;
    } while (param_2 + param_3 != pfVar4);
  }
  return;
}
