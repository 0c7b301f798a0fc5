int FUN_00101140(int param_1,int param_2)

{
  int iVar1;
  
  if (param_2 == 0) {
    return param_1;
  }
  do {
    iVar1 = param_2;
    param_2 = param_1 % iVar1;
    param_1 = iVar1;
  } while (param_2 != 0);
  return iVar1;
}
