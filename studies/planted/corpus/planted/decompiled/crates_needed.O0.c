uint FUN_00101139(int param_1,int param_2)

{
  int iVar1;
  int iVar2;
  uint uVar3;
  
  if (param_2 < param_1) {
    iVar1 = (param_2 + param_1 + -1) / param_2;
    iVar2 = FUN_00101139(iVar1,param_2 + 1);
    uVar3 = iVar2 + iVar1;
  }
  else {
    uVar3 = (uint)(0 < param_1);
  }
  return uVar3;
}
