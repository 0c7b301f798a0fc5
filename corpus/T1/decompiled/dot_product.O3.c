undefined8 FUN_00101150(long param_1,long param_2,uint param_3)

{
  float *pfVar1;
  float *pfVar2;
  uint uVar3;
  long lVar4;
  long lVar5;
  undefined auVar7 [16];
  undefined auVar8 [16];
  undefined auVar9 [16];
  undefined auVar10 [16];
  undefined8 uVar6;
  
  if ((int)param_3 < 1) {
    uVar6 = 0;
  }
  else {
    if (param_3 - 1 < 3) {
      uVar3 = 0;
      auVar7 = (undefined  [16])0x0;
    }
    else {
      lVar4 = 0;
      auVar7 = (undefined  [16])0x0;
      do {
        pfVar1 = (float *)(param_1 + lVar4);
        pfVar2 = (float *)(param_2 + lVar4);
        lVar4 = lVar4 + 0x10;
        auVar7._0_4_ = auVar7._0_4_ + *pfVar1 * *pfVar2 + pfVar1[1] * pfVar2[1] +
                       pfVar1[2] * pfVar2[2] + pfVar1[3] * pfVar2[3];
      } while (lVar4 != (ulong)(param_3 >> 2) << 4);
      uVar3 = param_3 & 0xfffffffc;
      if ((param_3 & 3) == 0) {
        return auVar7._0_8_;
      }
    }
    lVar5 = (long)(int)uVar3;
    lVar4 = lVar5 * 4;
    auVar8._4_12_ = auVar7._4_12_;
    auVar8._0_4_ = auVar7._0_4_ + *(float *)(param_1 + lVar5 * 4) * *(float *)(param_2 + lVar5 * 4);
    uVar6 = auVar8._0_8_;
    if ((int)(uVar3 + 1) < (int)param_3) {
      auVar9._0_4_ = auVar8._0_4_ +
                     *(float *)(param_1 + 4 + lVar4) * *(float *)(param_2 + 4 + lVar4);
      auVar9._4_12_ = auVar8._4_12_;
      uVar6 = auVar9._0_8_;
      if ((int)(uVar3 + 2) < (int)param_3) {
        auVar10._0_4_ =
             auVar9._0_4_ + *(float *)(param_2 + 8 + lVar4) * *(float *)(param_1 + 8 + lVar4);
        auVar10._4_12_ = auVar8._4_12_;
        return auVar10._0_8_;
      }
    }
  }
  return uVar6;
}
