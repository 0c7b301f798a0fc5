uint FUN_00101150(uint *param_1,int param_2)

{
  uint *puVar1;
  uint uVar2;
  int iVar3;
  uint uVar4;
  undefined auVar6 [16];
  uint uVar7;
  undefined auVar8 [16];
  undefined auVar9 [16];
  uint uVar5;
  
  uVar4 = *param_1;
  if (1 < param_2) {
    uVar2 = param_2 - 1;
    if (param_2 - 2U < 3) {
      iVar3 = 1;
    }
    else {
      auVar6._4_4_ = uVar4;
      auVar6._0_4_ = uVar4;
      auVar6._8_4_ = uVar4;
      auVar6._12_4_ = uVar4;
      puVar1 = param_1;
      do {
        auVar8 = *(undefined (*) [16])(puVar1 + 1);
        puVar1 = puVar1 + 4;
        auVar9._0_4_ = -(uint)(auVar6._0_4_ < auVar8._0_4_);
        auVar9._4_4_ = -(uint)(auVar6._4_4_ < auVar8._4_4_);
        auVar9._8_4_ = -(uint)(auVar6._8_4_ < auVar8._8_4_);
        auVar9._12_4_ = -(uint)(auVar6._12_4_ < auVar8._12_4_);
        auVar6 = ~auVar9 & auVar6 | auVar8 & auVar9;
      } while (param_1 + (ulong)(uVar2 >> 2) * 4 != puVar1);
      auVar8._0_4_ = -(uint)(auVar6._0_4_ < auVar6._8_4_);
      auVar8._4_4_ = -(uint)(auVar6._4_4_ < auVar6._12_4_);
      auVar8._8_4_ = -(uint)(auVar6._8_4_ < 0);
      auVar8._12_4_ = -(uint)(auVar6 < (undefined  [16])0x0);
      auVar6 = ~auVar8 & auVar6 | auVar6 >> 0x40 & auVar8;
      uVar5 = auVar6._4_4_;
      uVar7 = auVar6._0_4_;
      uVar4 = -(uint)((int)uVar7 < (int)uVar5);
      uVar4 = ~uVar4 & uVar7 | uVar5 & uVar4;
      if ((uVar2 & 3) == 0) {
        return uVar4;
      }
      iVar3 = (uVar2 & 0xfffffffc) + 1;
    }
    if ((int)uVar4 < (int)param_1[iVar3]) {
      uVar4 = param_1[iVar3];
    }
    if (iVar3 + 1 < param_2) {
      if ((int)uVar4 < (int)param_1[(long)iVar3 + 1]) {
        uVar4 = param_1[(long)iVar3 + 1];
      }
      if ((iVar3 + 2 < param_2) && ((int)uVar4 < (int)param_1[(long)iVar3 + 2])) {
        uVar4 = param_1[(long)iVar3 + 2];
      }
    }
  }
  return uVar4;
}
