void FUN_00101149(float param_1,long param_2,int param_3)

{
  float fVar1;
  long lVar2;
  float fVar3;
  
  for (lVar2 = 0; (int)lVar2 < param_3; lVar2 = lVar2 + 1) {
    fVar1 = *(float *)(param_2 + lVar2 * 4);
    fVar3 = param_1 - fVar1;
    if (fVar3 <= 0.0) {
      fVar3 = fVar3 / (float)((int)lVar2 + 2);
    }
    else {
      fVar3 = fVar3 * 0.25;
    }
    *(float *)(param_2 + lVar2 * 4) = fVar1 + fVar3;
  }
  return;
}
