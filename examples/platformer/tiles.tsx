<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="tiles.png" width="128" height="64"/>
 <tile id="1">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="collision" value="ladder"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="collision" value="platform"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="collision" value="deadly"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="collision" value="platform"/>
  </properties>
 </tile>
</tileset>
