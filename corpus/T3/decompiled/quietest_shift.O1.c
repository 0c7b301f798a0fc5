uint FUN_00101149(int *param_1,int param_2)

{
  int iVar1;
  uint uVar2;
  uint uVar3;
  int iVar4;
  bool bVar5;
  
  if (param_2 < 3) {
    uVar3 = 0xffffffff;
  }
  else {
    iVar4 = 0;
    uVar3 = 0xffffffff;
    uVar2 = 0;
    do {
      iVar1 = param_1[1] + *param_1 * 2 + param_1[2];
      if (((int)uVar3 < 0) || (iVar1 < iVar4)) {
        uVar3 = uVar2;
        iVar4 = iVar1;
      }
      param_1 = param_1 + 2;
      bVar5 = uVar2 != (param_2 - 3U & 0xfffffffe);
      uVar2 = uVar2 + 2;
    } while (bVar5);
  }
  return uVar3;
}
