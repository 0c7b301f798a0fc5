void FUN_00101169(char *param_1,int param_2)

{
  ulong uVar1;
  ulong uVar2;
  ulong uVar3;
  
  uVar2 = (long)param_2 % 10 & 0xffffffff;
  uVar1 = (long)(param_2 / 10) / 0x3c & 0xffffffff;
  uVar3 = (long)(param_2 / 10) % 0x3c & 0xffffffff;
  if (5999 < param_2) {
    sprintf(param_1,"+%dm",uVar1,uVar3,uVar2);
    return;
  }
  sprintf(param_1,"%d\'%02d.%d",uVar1,uVar3,uVar2);
  return;
}
