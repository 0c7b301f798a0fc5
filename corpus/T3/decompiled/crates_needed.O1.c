uint FUN_00101139(int param_1,int param_2)

{
  long lVar1;
  int iVar2;
  ulong uVar3;
  
  if (param_1 <= param_2) {
    return (uint)(0 < param_1);
  }
  lVar1 = (long)(param_1 + -1 + param_2);
  uVar3 = lVar1 / (long)param_2 & 0xffffffff;
  iVar2 = FUN_00101139(uVar3,param_2 + 1,lVar1 % (long)param_2 & 0xffffffff);
  return iVar2 + (int)uVar3;
}
