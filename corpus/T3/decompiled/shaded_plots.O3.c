int FUN_00101150(long param_1,int param_2)

{
  uint uVar1;
  int *piVar2;
  int *piVar3;
  long lVar4;
  int iVar5;
  long lVar6;
  long lVar7;
  int iVar8;
  int iVar9;
  int iVar10;
  int iVar11;
  int iVar12;
  int iVar13;
  
  if ((param_2 < 1) || (iVar5 = 0, param_2 == 1)) {
    return 0;
  }
  iVar9 = 0;
  uVar1 = param_2 - 1;
  iVar8 = 0;
  lVar7 = 0;
  lVar4 = param_1;
  do {
    iVar8 = iVar8 + 1;
    if (param_2 - 2U < 3) {
      iVar10 = 1;
LAB_00101219:
      piVar2 = (int *)(param_1 + (iVar10 + lVar7) * 4);
      iVar11 = *piVar2;
      iVar5 = iVar5 + (uint)(iVar8 < piVar2[-1] - iVar11);
      if (iVar10 + 1 < param_2) {
        iVar12 = *(int *)(param_1 + (long)(iVar10 + 1 + iVar9) * 4);
        iVar5 = iVar5 + (uint)(iVar8 < iVar11 - iVar12);
        if (iVar10 + 2 < param_2) {
          iVar5 = iVar5 + (uint)(iVar8 < iVar12 - *(int *)(param_1 + (long)(iVar10 + 2 + iVar9) * 4)
                                );
        }
      }
    }
    else {
      iVar10 = 0;
      iVar11 = 0;
      iVar12 = 0;
      iVar13 = 0;
      lVar6 = 0;
      do {
        piVar2 = (int *)(lVar4 + lVar6);
        piVar3 = (int *)(lVar4 + 4 + lVar6);
        lVar6 = lVar6 + 0x10;
        iVar10 = iVar10 + (uint)(iVar8 < *piVar2 - *piVar3);
        iVar11 = iVar11 + (uint)(iVar8 < piVar2[1] - piVar3[1]);
        iVar12 = iVar12 + (uint)(iVar8 < piVar2[2] - piVar3[2]);
        iVar13 = iVar13 + (uint)(iVar8 < piVar2[3] - piVar3[3]);
      } while ((ulong)(uVar1 >> 2) << 4 != lVar6);
      iVar5 = iVar5 + iVar10 + iVar12 + iVar11 + iVar13;
      iVar10 = (uVar1 & 0xfffffffc) + 1;
      if ((uVar1 & 3) != 0) goto LAB_00101219;
    }
    iVar9 = iVar9 + param_2;
    lVar7 = lVar7 + param_2;
    lVar4 = lVar4 + (long)param_2 * 4;
    if (param_2 == iVar8) {
      return iVar5;
    }
  } while( true );
}
