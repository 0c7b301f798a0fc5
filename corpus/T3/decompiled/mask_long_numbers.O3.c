void FUN_00101170(byte *param_1,int param_2)

{
  byte *pbVar1;
  byte bVar2;
  ushort **ppuVar3;
  ushort *puVar4;
  int iVar5;
  
  bVar2 = *param_1;
  if (bVar2 != 0) {
    ppuVar3 = __ctype_b_loc();
    iVar5 = 0;
    puVar4 = *ppuVar3;
    do {
      iVar5 = iVar5 + 1;
      if ((*(byte *)((long)puVar4 + (ulong)bVar2 * 2 + 1) & 8) == 0) {
        iVar5 = 0;
      }
      while (param_2 < iVar5) {
        *param_1 = 0x23;
        pbVar1 = param_1 + 1;
        param_1 = param_1 + 1;
        if (*pbVar1 == 0) {
          return;
        }
        puVar4 = *ppuVar3;
        iVar5 = iVar5 + 1;
        if ((*(byte *)((long)puVar4 + (ulong)*pbVar1 * 2 + 1) & 8) == 0) {
          iVar5 = 0;
        }
      }
      bVar2 = param_1[1];
      param_1 = param_1 + 1;
    } while (bVar2 != 0);
  }
  return;
}
