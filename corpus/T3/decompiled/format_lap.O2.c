void FUN_00101170(char *param_1,int param_2)

{
  if (param_2 < 6000) {
    sprintf(param_1,"%d\'%02d.%d",(ulong)(uint)((param_2 / 10) / 0x3c),
            (ulong)(uint)((param_2 / 10) % 0x3c),(ulong)(uint)(param_2 % 10));
    return;
  }
  sprintf(param_1,"+%dm");
  return;
}
