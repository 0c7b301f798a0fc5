void FUN_00101139(int param_1,int param_2)

{
  int iVar1;
  
  while (param_2 != 0) {
    iVar1 = param_1 % param_2;
    param_1 = param_2;
    param_2 = iVar1;
  }
  return;
}
