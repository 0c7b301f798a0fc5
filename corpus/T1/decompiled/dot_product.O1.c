undefined8 FUN_00101149(long param_1,long param_2,int param_3)

{
  long lVar1;
  undefined8 uVar2;
  undefined auVar3 [16];
  
  if (param_3 < 1) {
    uVar2 = 0;
  }
  else {
    lVar1 = 0;
    auVar3 = (undefined  [16])0x0;
    do {
      auVar3._0_4_ = auVar3._0_4_ + *(float *)(param_1 + lVar1) * *(float *)(param_2 + lVar1);
      uVar2 = auVar3._0_8_;
      lVar1 = lVar1 + 4;
    } while (lVar1 != (long)param_3 * 4);
  }
  return uVar2;
}
