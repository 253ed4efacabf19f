; For one user, so it needs no administrator. The club's data is elsewhere, and nothing here touches it.
; build.py defines STAGE, VERSION and INSTALLER.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "Átara Club"
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\AtaraClub"
; -I keeps any other Python on the computer out of ours.
!define ATARA "-I -m atara_site"
!define MENU "$SMPROGRAMS\${NAME}"

Name "${NAME}"
OutFile "${INSTALLER}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Atara Club"
InstallDirRegKey HKCU "${KEY}" InstallLocation

!define MUI_ICON "${STAGE}/atara.ico"
!define MUI_UNICON "${STAGE}/atara.ico"
!define MUI_DIRECTORYPAGE_TEXT_TOP "$(Welcome)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "$(OpenNow)"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenClub
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(ClubStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows's own language chooses between them.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Spanish

!macro Say id english spanish
  LangString ${id} ${LANG_ENGLISH} "${english}"
  LangString ${id} ${LANG_SPANISH} "${spanish}"
!macroend
!insertmacro Say Welcome \
  "This installs ${NAME} for you alone, and needs no internet. If you already have it, your club is kept." \
  "${NAME} se instala solo para ti y no necesita internet. Si ya lo tenías, tu club se conserva."
!insertmacro Say Installed \
  "Open it with its shortcut, on the desktop or in the Start menu. It appears in your browser." \
  "Ábrelo con su acceso directo, en el escritorio o en el menú Inicio. Aparece en tu navegador."
!insertmacro Say OpenNow "Open ${NAME} now" "Abrir ${NAME} ahora"
!insertmacro Say ClubStays \
  "This removes the program. Your club stays in $LOCALAPPDATA\atara-club, and is there again if you reinstall." \
  "Se quita el programa. Tu club se queda en $LOCALAPPDATA\atara-club y reaparece si vuelves a instalarlo."
!insertmacro Say Stop "Stop ${NAME}" "Cerrar ${NAME}"
!insertmacro Say Password "Forgotten password" "Contraseña olvidada"
!insertmacro Say Preparing "Getting it ready..." "Preparándolo..."
!insertmacro Say InUse \
  "${NAME} is still running. Stop it, or restart the computer, and try again." \
  "${NAME} sigue en marcha. Ciérralo, o reinicia el ordenador, y vuelve a intentarlo."
!insertmacro Say NotOurs \
  "That folder already has something else called runtime. Choose another folder." \
  "Esa carpeta ya tiene otra cosa llamada runtime. Elige otra carpeta."
!insertmacro Say TooOld "${NAME} needs Windows 10 or later." "${NAME} necesita Windows 10 o posterior."
!insertmacro Say Broken \
  "${NAME} was copied, but does not run. Let it through your antivirus, and install it again." \
  "${NAME} se ha copiado, pero no arranca. Permítelo en tu antivirus y vuelve a instalarlo."

!macro Refuse message
  MessageBox MB_ICONSTOP "${message}" /SD IDOK
  SetErrorLevel 2
  Abort
!macroend

; A file of an older release must not outlive it: an old migration or package would still be imported.
!macro RemoveProgram
  ${If} ${FileExists} "$INSTDIR\atara.ico"
    nsExec::Exec '"$INSTDIR\runtime\python.exe" ${ATARA} open --stop'
    Pop $0
    ; Windows deletes no program while it runs.
    ${For} $1 1 20
      ClearErrors
      Delete "$INSTDIR\runtime\python*.exe"
      ${IfNot} ${Errors}
        ${Break}
      ${EndIf}
      Sleep 500
    ${Next}
    ${If} $1 > 20
      !insertmacro Refuse "$(InUse)"
    ${EndIf}
    RMDir /r "$INSTDIR\runtime"
    RMDir /r "$INSTDIR\licences"
  ${ElseIf} ${FileExists} "$INSTDIR\runtime"
    !insertmacro Refuse "$(NotOurs)"
  ${EndIf}
  Delete "${MENU}\*.lnk"
!macroend

!macro Shortcut path arguments
  CreateShortcut "${path}.lnk" "$INSTDIR\runtime\pythonw.exe" "${ATARA} ${arguments}" "$INSTDIR\atara.ico"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    !insertmacro Refuse "$(TooOld)"
  ${EndIf}
  ; Catalan, Basque and Galician get Spanish, as they do in the program.
  System::Call "kernel32::GetUserDefaultUILanguage() i .r0"
  IntOp $0 $0 & 0x3FF
  ${If} $0 = 0x03
  ${OrIf} $0 = 0x2D
  ${OrIf} $0 = 0x56
    StrCpy $LANGUAGE ${LANG_SPANISH}
  ${EndIf}
FunctionEnd

Function OpenClub
  Exec '"$INSTDIR\runtime\pythonw.exe" ${ATARA} open'
FunctionEnd

Section
  SetDetailsPrint textonly
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  ; First, since it marks the folder as ours even if the rest is cut short.
  File "${STAGE}/atara.ico"
  File /r /x atara.ico "${STAGE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  CreateDirectory "${MENU}"
  !insertmacro Shortcut "$DESKTOP\${NAME}" "open"
  !insertmacro Shortcut "${MENU}\${NAME}" "open"
  !insertmacro Shortcut "${MENU}\$(Stop)" "open --stop"
  !insertmacro Shortcut "${MENU}\$(Password)" "open --password"

  WriteRegStr HKCU "${KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "$INSTDIR\atara.ico"
  WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1

  ; Imports the whole site, which proves that it runs and leaves it compiled for a quick first click.
  DetailPrint "$(Preparing)"
  nsExec::Exec '"$INSTDIR\runtime\python.exe" ${ATARA} check'
  Pop $0
  ${If} $0 != 0
    !insertmacro Refuse "$(Broken)"
  ${EndIf}
SectionEnd

Section Uninstall
  SetDetailsPrint textonly
  !insertmacro RemoveProgram
  RMDir "${MENU}"
  Delete "$DESKTOP\${NAME}.lnk"
  Delete "$INSTDIR\atara.cmd"
  Delete "$INSTDIR\atara.ico"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${KEY}"
SectionEnd
