<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="objects" columns="0" tilewidth="2" tileheight="2" tilecount="4">
 <properties>
  <property name="tui-editor:stage" type="string" value="name = &quot;Frozen&quot;&#10;columns = 6&#10;ticks_per_second = 20&#10;&#10;[[chapters]]&#10;name = &quot;First&quot;&#10;screens = &quot;1-2, 9&quot;&#10;music = &quot;first.ogg&quot;&#10;" />
 </properties>
 <tile id="0" type="candle">
  <properties>
   <property name="tui-editor:type" type="int" value="1" />
   <property name="tui-editor:entry" type="string" value="name = &quot;candle&quot;&#10;glyph = &quot;i!&quot;&#10;" />
  </properties>
  <image width="2" height="2" source="type1-candle-0.png" />
  <animation>
   <frame tileid="0" duration="100" />
   <frame tileid="1" duration="50" />
  </animation>
 </tile>
 <tile id="1">
  <image width="2" height="2" source="type1-candle-1.png" />
 </tile>
 <tile id="2" type="gull">
  <properties>
   <property name="tui-editor:type" type="int" value="7" />
   <property name="tui-editor:entry" type="string" value="name = &quot;gull&quot;&#10;drift = [0.5, 0.0]&#10;period = 12&#10;&#10;[properties]&#10;sound = &quot;gull.ogg&quot;&#10;" />
  </properties>
  <image width="2" height="1" source="type7-gull-0.png" />
  <animation>
   <frame tileid="2" duration="50" />
   <frame tileid="3" duration="150" />
  </animation>
 </tile>
 <tile id="3">
  <image width="2" height="1" source="type7-gull-1.png" />
 </tile>
</tileset>
