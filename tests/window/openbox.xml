<!-- With no mouse bindings, openbox holds back no click, so a later key cannot overtake one. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <mouse/>
</openbox_config>
