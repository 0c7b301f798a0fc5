void FUN_00101169(char *param_1,int param_2)

{
  int iVar1;
  
  iVar1 = param_2 / 10;
  if (iVar1 < 600) {
    sprintf(param_1,"%d\'%02d.%d",(ulong)(uint)(iVar1 / 0x3c),(ulong)(uint)(iVar1 % 0x3c),
            (ulong)(uint)(param_2 % 10));
  }
  else {
    sprintf(param_1,"+%dm",(ulong)(uint)(iVar1 / 0x3c));
  }
  return;
}
