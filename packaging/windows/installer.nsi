; Installs for the current user, so it needs no administrator. packaging/build defines VERSION, WEBSITE, STAGE and OUT.
Target amd64-unicode
!include LogicLib.nsh
!include MUI2.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tabwarden"
; This folder is on every user's PATH, which therefore need not be edited.
!define SHIM "$LOCALAPPDATA\Microsoft\WindowsApps\tabwarden.cmd"
!define PROGRAM "$INSTDIR\tabwarden.exe"

Name Tabwarden
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Tabwarden"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor lzma

!define MUI_ICON "${STAGE}/tabwarden.ico"
!define MUI_UNICON "${STAGE}/tabwarden.ico"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Run ARGUMENTS
  nsExec::ExecToLog '"${PROGRAM}" ${ARGUMENTS}'
  Pop $0
!macroend

; A client may be running "tabwarden stdio". Windows will not delete that file, but lets it be moved.
!macro RetireProgram
  Delete "${PROGRAM}"
  ${If} ${FileExists} "${PROGRAM}"
    GetTempFileName $1
    Delete $1
    Rename "${PROGRAM}" $1
  ${EndIf}
!macroend

Section
  SetOutPath $INSTDIR
  ${If} ${FileExists} "${PROGRAM}"
    !insertmacro Run quit
    !insertmacro RetireProgram
  ${EndIf}
  File "${STAGE}/tabwarden.exe"
  File "${STAGE}/THIRD-PARTY-NOTICES.txt"
  RMDir /r "$INSTDIR\runtimes"
  File /r "${STAGE}/runtimes"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Tabwarden.lnk" "${PROGRAM}"

  CreateDirectory "$LOCALAPPDATA\Microsoft\WindowsApps"
  FileOpen $0 "${SHIM}" w
  FileWrite $0 '@"%LOCALAPPDATA%\Programs\Tabwarden\tabwarden.exe" %*$\r$\n'
  FileClose $0

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Tabwarden
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" URLInfoAbout "${WEBSITE}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro Run quit
  ${If} ${Cmd} 'MessageBox MB_YESNO|MB_DEFBUTTON2|MB_ICONQUESTION "Also delete your settings, clients, flows and log? This cannot be undone." /SD IDNO IDYES'
    !insertmacro Run "uninstall --delete-data"
  ${Else}
    !insertmacro Run uninstall
  ${EndIf}
  !insertmacro RetireProgram
  Delete "$INSTDIR\uninstall.exe"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
  Delete "$SMPROGRAMS\Tabwarden.lnk"
  Delete "${SHIM}"
  RMDir /r "$INSTDIR\runtimes"
  RMDir $INSTDIR
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
