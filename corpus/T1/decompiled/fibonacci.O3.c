uint FUN_00101150(uint param_1)

{
  int iVar1;
  int iVar2;
  int iVar3;
  int iVar4;
  int iVar5;
  uint uVar6;
  uint uVar7;
  int iVar8;
  int iVar9;
  uint uVar10;
  int iVar11;
  int iVar12;
  int iVar13;
  int iVar14;
  int iVar15;
  int iVar16;
  int iVar17;
  uint uVar18;
  uint uVar19;
  uint uVar20;
  int iVar21;
  int iVar22;
  uint uVar23;
  int iVar24;
  uint uVar25;
  int iVar26;
  uint uVar27;
  uint uVar28;
  uint uVar29;
  int iVar30;
  
  if (1 < (int)param_1) {
    uVar27 = param_1 - 1;
    iVar14 = 0;
    uVar25 = param_1 - (uVar27 & 0xfffffffe);
    uVar18 = param_1;
    if (param_1 != uVar25) {
LAB_00101188:
      param_1 = uVar18 - 2;
      iVar26 = 0;
      uVar19 = uVar27 - (param_1 & 0xfffffffe);
LAB_001011a6:
      uVar10 = uVar27 - 1;
      uVar6 = uVar27;
      while (uVar6 != uVar19) {
        uVar27 = uVar6 - 2;
        iVar15 = 0;
        uVar20 = uVar10 - (uVar27 & 0xfffffffe);
        while (iVar1 = uVar10 - 1, uVar10 != uVar20) {
          uVar10 = uVar10 - 2;
          iVar16 = 0;
          iVar30 = iVar1;
          do {
            iVar4 = iVar30;
            uVar7 = iVar4 - 1;
            if (iVar4 == iVar1 - (uVar10 & 0xfffffffe)) {
              iVar16 = iVar16 + uVar7;
              break;
            }
            iVar30 = 0;
            uVar29 = uVar7;
            do {
              uVar28 = uVar29;
              iVar2 = uVar28 - 1;
              if (uVar28 == uVar7 - (iVar4 - 2U & 0xfffffffe)) {
                iVar30 = iVar30 + iVar2;
                break;
              }
              uVar29 = uVar28 - 2;
              iVar17 = 0;
              iVar22 = iVar2;
              do {
                iVar8 = iVar22;
                iVar22 = iVar8 + -1;
                if (iVar8 == iVar2 - (uVar29 & 0xfffffffe)) {
                  iVar17 = iVar17 + iVar22;
                  break;
                }
                uVar23 = iVar8 - 3;
                iVar21 = 0;
                iVar11 = iVar22 - (iVar8 - 2U & 0xfffffffe);
                do {
                  iVar3 = iVar22 + -1;
                  if (iVar22 == iVar11) {
                    iVar22 = iVar22 + -2 + iVar21 + iVar3;
                    goto joined_r0x00101430;
                  }
                  iVar13 = 0;
                  iVar24 = iVar3;
                  do {
                    iVar5 = iVar24;
                    iVar24 = iVar5 + -1;
                    if (iVar5 == iVar3 - (uVar23 & 0xfffffffe)) {
                      iVar13 = iVar13 + iVar24;
                      break;
                    }
                    iVar12 = 0;
                    do {
                      iVar9 = FUN_00101150(iVar24 + -1);
                      iVar24 = iVar24 + -2;
                      iVar12 = iVar12 + iVar9;
                    } while (1 < iVar24);
                    iVar13 = iVar13 + (iVar5 - 3U & 1) + iVar12;
                    iVar24 = iVar5 + -2;
                  } while (1 < iVar5 + -2);
                  iVar22 = iVar22 + -2;
                  uVar23 = uVar23 - 2;
                  iVar21 = iVar21 + iVar5 + -2 + iVar13;
                } while (1 < iVar22);
                iVar22 = iVar22 + iVar21;
joined_r0x00101430:
                iVar17 = iVar17 + iVar22;
                iVar22 = iVar8 + -2;
              } while (1 < iVar8 + -2);
              iVar30 = iVar30 + iVar8 + -2 + iVar17;
            } while (1 < (int)uVar29);
            iVar16 = iVar16 + (uVar28 - 2) + iVar30;
            iVar30 = iVar4 + -2;
          } while (1 < iVar4 + -2);
          iVar15 = iVar15 + iVar4 + -2 + iVar16;
          if ((int)uVar10 < 2) {
            iVar26 = iVar26 + uVar10 + iVar15;
            if ((int)uVar27 < 2) goto LAB_001013e3;
            goto LAB_001011a6;
          }
        }
        iVar26 = iVar26 + (uVar10 - 2) + iVar15 + iVar1;
        if ((int)uVar27 < 2) goto LAB_001013e3;
        uVar10 = uVar6 - 3;
        uVar6 = uVar27;
      }
      iVar26 = (uVar6 - 2) + iVar26 + uVar10;
      goto joined_r0x001013fa;
    }
LAB_001014f6:
    param_1 = (param_1 - 2) + uVar27 + iVar14;
  }
  return param_1;
LAB_001013e3:
  iVar26 = uVar27 + iVar26;
joined_r0x001013fa:
  iVar14 = iVar14 + iVar26;
  if ((int)param_1 < 2) {
    return param_1 + iVar14;
  }
  uVar27 = uVar18 - 3;
  uVar18 = param_1;
  if (param_1 == uVar25) goto LAB_001014f6;
  goto LAB_00101188;
}
