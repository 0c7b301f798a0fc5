int FUN_00101149(int param_1)

{
  int iVar1;
  int iVar2;
  
  if (1 < param_1) {
    iVar1 = FUN_00101149(param_1 + -1);
    iVar2 = FUN_00101149(param_1 + -2);
    return iVar2 + iVar1;
  }
  return param_1;
}
