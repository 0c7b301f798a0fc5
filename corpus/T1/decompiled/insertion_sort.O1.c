void FUN_00101159(int *param_1,int param_2)

{
  int iVar1;
  int *piVar2;
  int iVar3;
  ulong uVar5;
  int *piVar6;
  ulong uVar4;
  
  if (1 < param_2) {
    uVar5 = 0;
    piVar6 = param_1;
    do {
      iVar1 = piVar6[1];
      uVar4 = uVar5 & 0xffffffff;
      iVar3 = (int)uVar4;
      piVar2 = piVar6;
      if (-1 < (int)uVar5) {
        do {
          iVar3 = (int)uVar4;
          if (*piVar2 <= iVar1) goto LAB_0010116d;
          piVar2[1] = *piVar2;
          uVar4 = (ulong)(iVar3 - 1U);
          piVar2 = piVar2 + -1;
        } while (iVar3 - 1U != 0xffffffff);
        iVar3 = -1;
      }
LAB_0010116d:
      param_1[(long)iVar3 + 1] = iVar1;
      uVar5 = uVar5 + 1;
      piVar6 = piVar6 + 1;
    } while (uVar5 != param_2 - 1);
  }
  return;
}
