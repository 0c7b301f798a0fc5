uint FUN_00101150(uint param_1)

{
  int iVar1;
  int iVar2;
  int iVar3;
  int iVar4;
  uint uVar5;
  int iVar6;
  int iVar7;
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
  uint uVar26;
  int iVar27;
  int iVar28;
  int iVar29;
  
  if (1 < (int)param_1) {
    uVar25 = param_1 - 1;
    iVar14 = 0;
    uVar26 = param_1 - (uVar25 & 0xfffffffe);
    uVar18 = param_1;
    if (param_1 != uVar26) {
LAB_00101188:
      param_1 = uVar18 - 2;
      iVar27 = 0;
      uVar19 = uVar25 - (param_1 & 0xfffffffe);
LAB_001011a3:
      uVar10 = uVar25 - 1;
      uVar5 = uVar25;
      while (uVar5 != uVar19) {
        uVar25 = uVar5 - 2;
        iVar15 = 0;
        uVar20 = uVar10 - (uVar25 & 0xfffffffe);
        while (iVar1 = uVar10 - 1, uVar10 != uVar20) {
          uVar10 = uVar10 - 2;
          iVar16 = 0;
          iVar7 = iVar1;
          do {
            iVar3 = iVar7;
            iVar7 = iVar3 + -1;
            if (iVar1 - (uVar10 & 0xfffffffe) == iVar3) {
              iVar16 = iVar16 + iVar7;
              break;
            }
            iVar29 = 0;
            iVar6 = iVar7;
            do {
              iVar28 = iVar6;
              iVar6 = iVar28 + -1;
              if (iVar7 - (iVar3 - 2U & 0xfffffffe) == iVar28) {
                iVar29 = iVar29 + iVar6;
                break;
              }
              iVar17 = 0;
              iVar22 = iVar6;
              do {
                iVar8 = iVar22;
                iVar22 = iVar8 + -1;
                if (iVar8 == iVar6 - (iVar28 - 2U & 0xfffffffe)) {
                  iVar17 = iVar17 + iVar22;
                  break;
                }
                uVar23 = iVar8 - 3;
                iVar21 = 0;
                iVar11 = iVar22 - (iVar8 - 2U & 0xfffffffe);
                do {
                  iVar2 = iVar22 + -1;
                  if (iVar22 == iVar11) {
                    iVar22 = iVar22 + -2 + iVar21 + iVar2;
                    goto joined_r0x00101430;
                  }
                  iVar13 = 0;
                  iVar24 = iVar2;
                  do {
                    iVar4 = iVar24;
                    iVar24 = iVar4 + -1;
                    if (iVar4 == iVar2 - (uVar23 & 0xfffffffe)) {
                      iVar13 = iVar13 + iVar24;
                      break;
                    }
                    iVar12 = 0;
                    do {
                      iVar9 = FUN_00101150(iVar24 + -1);
                      iVar24 = iVar24 + -2;
                      iVar12 = iVar12 + iVar9;
                    } while (1 < iVar24);
                    iVar13 = iVar13 + (iVar4 - 3U & 1) + iVar12;
                    iVar24 = iVar4 + -2;
                  } while (1 < iVar4 + -2);
                  iVar22 = iVar22 + -2;
                  uVar23 = uVar23 - 2;
                  iVar21 = iVar21 + iVar4 + -2 + iVar13;
                } while (1 < iVar22);
                iVar22 = iVar22 + iVar21;
joined_r0x00101430:
                iVar17 = iVar17 + iVar22;
                iVar22 = iVar8 + -2;
              } while (1 < iVar8 + -2);
              iVar29 = iVar29 + iVar8 + -2 + iVar17;
              iVar6 = iVar28 + -2;
            } while (1 < iVar28 + -2);
            iVar16 = iVar16 + iVar28 + -2 + iVar29;
            iVar7 = iVar3 + -2;
          } while (1 < iVar3 + -2);
          iVar15 = iVar15 + iVar3 + -2 + iVar16;
          if ((int)uVar10 < 2) {
            iVar27 = iVar27 + uVar10 + iVar15;
            if ((int)uVar25 < 2) goto LAB_001013e6;
            goto LAB_001011a3;
          }
        }
        iVar27 = iVar27 + (uVar10 - 2) + iVar15 + iVar1;
        if ((int)uVar25 < 2) goto LAB_001013e6;
        uVar10 = uVar5 - 3;
        uVar5 = uVar25;
      }
      iVar27 = (uVar5 - 2) + iVar27 + uVar10;
      goto joined_r0x001013fa;
    }
LAB_001014f7:
    param_1 = (param_1 - 2) + uVar25 + iVar14;
  }
  return param_1;
LAB_001013e6:
  iVar27 = uVar25 + iVar27;
joined_r0x001013fa:
  iVar14 = iVar14 + iVar27;
  if ((int)param_1 < 2) {
    return param_1 + iVar14;
  }
  uVar25 = uVar18 - 3;
  uVar18 = param_1;
  if (param_1 == uVar26) goto LAB_001014f7;
  goto LAB_00101188;
}
